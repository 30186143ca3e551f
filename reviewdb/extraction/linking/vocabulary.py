"""The words around a name that say whether it is one."""

from reviewdb.loading.catalogue.vocabulary import (
    ACCESSORIES,
    COLOURS,
    DESCRIPTIONS,
    FUNCTION_WORDS,
    KINDS,
    PLACES,
    TERMS_OF_SALE,
    VARIANTS,
    word_set,
)

# Products are named with these, but a review that uses one most often means the word.
EVERYDAY_WORDS = word_set("""
    accent action advance airport aspire aura bay beach blade bolt book boost breeze business buzz caliber canyon car
    care center central centre challenger champion charge chef city comfort command compass connect control corporate
    country court cross cruise cube customer dash day dealer dealers dealership deluxe design desire dot downtown dream
    drive duo east easy echo eclipse element encore endeavor engine envy escape essential excite expedition explorer
    express family fan fire fit five flash flex flow focus force freestyle frontier fun fusion galaxy garden genius
    glide grand home house hundred idea image insight ion jet journey key kicks leaf legacy liberty life light line live
    logic magic market matrix media motion motor motors name nano north note ocean one outlook pad palace park passport
    photo pic pickup pilot pixel play plaza pocket power premier premium prestige product products pulse pure quality
    quest quick rabbit ram range ranger razor retina ride rogue royal sedan select sense series service shadow shield
    shift signature sky solo soul sound south spark spectrum spirit square standard star stream studio style stylus
    suburban super support surface swift switch tab tech titan touch tough tower town travel traverse truck value van
    vehicle venue vibe view vision voice volt wagon watch wave west
""")
ORDINARY_WORDS = (
    EVERYDAY_WORDS | FUNCTION_WORDS | ACCESSORIES | COLOURS | DESCRIPTIONS | KINDS | PLACES | TERMS_OF_SALE | VARIANTS
)
# Makers and lines that reviews name whether or not the catalogue has them. A code after one is that maker's.
MAKERS = word_set("""
    acer apple asus blackberry canon casio dell droid epson fuji fujifilm galaxy garmin gopro hisense hitachi hp htc
    huawei ipad iphone jvc kodak leica lenovo lg minolta motorola nikon nokia olympus oneplus panasonic pentax philips
    ricoh samsung sanyo sigma sony tamron tcl toshiba vizio xiaomi
""")
# A number before one of these is a measure.
UNITS = word_set("""
    $ % bucks card cards cyl cylinder day days dollars door feet fps ft gb gig hour hours hp inch inches lb lbs mb
    megapixel megapixels miles minutes mm month months mp mpg mph percent seconds speed star stars times week weeks x
    year years
""")
# A code before one of these is a part's.
PARTS = word_set("battery batteries card charger engine flash lens lenses motor processor speedlight speedlite")
# After a name, these make it another model's. The rest of a title's variants are too often something else in a review.
OTHER_MODELS = (VARIANTS | {"+"}) - {"edition", "generation", "hd", "note", "v"}
TRIMS = word_set("coupe se sport touring turbo xl xr xt")
DETERMINERS = word_set("a an and my or our than the this versus vs")
FORMER = word_set("former last old older original previous prior")
CUES_BEFORE = DETERMINERS | FORMER | {"at", "new"}
CUES_AFTER = UNITS | PARTS | OTHER_MODELS
JOINERS = word_set("- ' / _ digital")
