checkpoint warehouse;
