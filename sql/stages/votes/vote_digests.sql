select digest from voters;
