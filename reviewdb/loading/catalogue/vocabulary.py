"""The words of shop titles that are not a model's name. A word on no list counts as part of the name."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COLOURS = word_set("""
    aqua beige black blue bronze brown burgundy camouflage champagne charcoal chrome copper coral cream crimson cyan
    gold graphite gray green grey gunmetal ivory lavender lilac magenta midnight mint navy obsidian orange pink platinum
    plum purple raspberry red rose sage silver stainless starlight teal turquoise violet white yellow
""")
# These are colours only beside one: "Space Gray", "Stainless Steel".
SHADES = word_set("""
    alpine arctic aura bright cherry cloud cobalt cosmic crystal dark deep ice jet light matte metallic mystic natural
    ocean pacific pearl phantom prism ruby sierra sky space steel titanium
""")
# The letter that makers put after a model's code for its colour, where that is not the colour's initial.
COLOUR_LETTERS = {"black": "k", "blue": "al", "orange": "d"}

# What the thing is. The name has ended by here.
KINDS = word_set("""
    blender camcorder camera cameras cellphone cleaner computer console dishwasher dryer dslr earbuds earphones ereader
    fryer hdtv headphone headphones headset kettle laptop machine maker microwave mixer monitor netbook notebook oven pc
    phablet phone player printer processor projector recorder refrigerator router slr smartphone smartwatch soundbar
    speaker tablet television toaster tv ultrabook vacuum washer
""")
DESCRIPTIONS = word_set("""
    amoled android bluetooth built-in canceling cancelling capacitive ccd cell class cmos color colour compact
    convection convertible cordless core countertop curved day/night detachable digital display dual dual-core dx-format
    electric fhd flat full full-frame fx-format gaming google hdr high in-ear instant intel interchangeable internet
    inverter ips kids lcd led lens long micro mid mirrorless mobile multi-touch multimedia network noise octa-core oled
    on-ear optical over-ear over-the-range panel plasma portable qled quad quad-core rugged screen security sensor shock
    sim smart speed stereo surveillance system thin touchscreen uhd video waterproof weatherproof wide windows wired
    wireless zoom
""")
# How it is sold, which makes no other product of it.
TERMS_OF_SALE = word_set("""
    at&t birthday body brand carrier cdma cellular certified christmas deal factory fully generic genuine gift gsm
    halloween import international latest launch model new newest old only original package packaging pre-owned price
    refurbished renewed retail sale sprint t-mobile tracfone unlocked us usa used verizon version warranty wi-fi wifi
""")
BUNDLES = word_set("bundle combo includes including kit")
ACCESSORIES = word_set("""
    accessory adapter bag battery bumper cable cap card case charger cover dock filter folio grip guide holder holster
    hood keyboard manual mic mount pouch protector remote replacement skin sleeve stand strap tripod wallet
""")
# After a model's name, these make another model of it.
VARIANTS = word_set("""
    active air classic coupe edge edition elite evo fe flip fold gen generation hd hybrid ii iii iv lite mark max mini
    mk mkii mkiii mkiv neo note plus prime pro se slim sport touring turbo ultra v vi vii viii xl xr xs xt
""")
# After a model's code, these name a feature that listings and people leave out at will: "SX230 HS".
FEATURE_TAGS = word_set("4g 5g exr hs ihs is lte uz")
# The code after one of these is a part's, not the product's.
COMPONENT_MAKERS = word_set("""
    allwinner amd atom boxchip celeron core cortex exynos geforce intel mali mediatek nvidia pentium radeon rockchip
    ryzen snapdragon tegra via winner
""")
PLACES = word_set("""
    apartments bar bistro cafe café diner grill guesthouse hostal hostel hotel hôtel inn lodge motel pizzeria resort
    restaurant spa suites
""")
COMPANY_SUFFIXES = word_set("co company computer computers corp corporation electronics gmbh inc llc ltd us usa")
TWO_WORD_BRANDS = frozenset(
    tuple(brand.split("_"))
    for brand in word_set("""
        alfa_romeo aston_martin audio_technica general_electric hamilton_beach harman_kardon
        hewlett_packard instant_pot konica_minolta land_rover magic_chef mercedes_benz mr_coffee new_balance
        rolls_royce russell_hobbs western_digital
    """)
)

FUNCTION_WORDS = word_set("""
    a about after all also although an and another any are as at awesome awful bad be beats because been before best
    better both bought but buy by can compared de del did do does each el even every excellent fantastic first for from
    get go good got great had has have her his how however i if in is it its just la last le les like love loved me more
    most much my new nice no nor not now of old older on one or other our over overall own perfect previous same since
    so some still than that the their then these this those though to too try unlike up use versus very vs was we were
    what when where which while why will with wow yes you your
""")
