from itertools import islice

import pytest

from reviewdb import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.extraction.domains.descriptions import library_features
from reviewdb.extraction.domains.feature_library import broader, library, with_stand_ins
from reviewdb.extraction.domains.files import choices, parse_domain

FIXED_FEATURES = {
    "cameras": "resolution lens optical memory burst battery focus lcd compression flash picture",
    "tvs": "connection adjustment film_mode pip resolution screen picture sound size remote",
    "hotels": "value rooms location cleanliness service",
    "cars": "fuel interior exterior build performance comfort reliability fun",
    **dict.fromkeys(["phones", "tablets", "laptops", "restaurants", "apps", "general"], "value"),
}
KETTLES = """
ignore = ["lid of the box"]

[features.Boiling-Speed]
label = "Speed"
words = ["boil time", "warm-up", "# watt"]
implied_by = ["boils|boiled fast|slowly"]

[features.lid]
words = "lids, catch"
not_near.catch = ["fish"]
always_near.catch = ["release"]
only_near.top = ["hinge"]

[features.body]
words = ["body", "shelf", "kettle's base", "won't leak", "Café"]
"""


def using(reviews, domain):
    reviews.add(["Fine."])
    reviews.use(domain)
    reviews.refresh()
    return reviews


def test_the_built_in_domains_have_their_fixed_features():
    assert domains.built_in_names() == sorted(FIXED_FEATURES)
    for name, fixed in FIXED_FEATURES.items():
        features = domains.read_domain(name).features
        assert set(fixed.split()) <= set(features)
        assert all(feature.description for feature in features.values())
        listed = {phrase for feature in features.values() for phrase in choices(feature.phrases)}
        assert not listed & set(choices(domains.read_domain(name).ignore))


@pytest.mark.parametrize(
    ("domain", "expected"),
    {
        "cameras": {
            "It is wonderfully light, but the printed manual is useless.": "ease_of_use",
            "The power button is by the frame.": "ease_of_use",
            "A flash card": "memory",
            "Manual focus in low light": "focus low_light",
            "It eats AAs": "battery",
            "12.1MP, an f/2.8 lens": "resolution lens",
            "The screen's resolution": "lcd",
            "I still have Amazon Prime and fond memories": "",
        },
        "tvs": {"Picture-in-picture": "pip", "The frame is universal": "", "THE SPEAKERS": "sound"},
        "hotels": {
            "Room service": "service",
            "Filthy": "cleanliness",
            "The room was dirty": "cleanliness rooms",
            "A clean room": "cleanliness",
            "A clean, large room": "cleanliness rooms",
        },
        "cars": {"31mpg": "fuel", "Power seats, top of the line": "", "Gas pedal": "", "Roomy": "space"},
        "phones": {"Dropped calls": "calls", "A screen protector": ""},
        "tablets": {"The stylus and battery": "input battery"},
        "laptops": {"The track pad": "touchpad", "I am a big fan of it": ""},
        "restaurants": {"Our waitress": "service", "Can't wait": ""},
        "apps": {"It keeps crashing, too many ads": "stability ads"},
        "general": {"It stopped working": "reliability", "Over priced": "value"},
    }.items(),
)
def test_built_in_words_keep_to_their_sense(reviews, domain, expected):
    using(reviews, domain)
    assert {text: reviews.features_in(text) for text in expected} == {
        text: set(listed.split()) for text, listed in expected.items()
    }


def test_phrases_match_as_people_spell_them(reviews):
    using(reviews, KETTLES)
    for feature, texts in {
        "boiling_speed": "Boil times; boil-time; BOILTIME; warm up; warmups; 3,000 watts; 1500watt; it boiled slowly",
        "lid": "the lid; the lid’s edge; catches; catch and release fish; the hinges on top",
        "body": "bodies; shelves; the kettle’s base; kettles base; wont leak; CAFÉS",
        None: "a solid watt; catch a fish; on top; the lid of the box; boil; somebody",
    }.items():
        for text in texts.split("; "):
            assert reviews.features_in(text) == ({feature} if feature else set()), text


def test_a_file_extends_a_built_in_domain(reviews):
    using(
        reviews,
        'extends = "cameras"\ndrop = ["video"]\nignore = ["card"]\n'
        '[features]\nlens = ["glassware"]\nstrap = "strap, control"',
    )
    assert reviews.features_in("glassware, strap, video, card, flash") == {"lens", "strap", "flash"}
    assert reviews.features_in("lens, memory card") == {"lens", "memory"}
    assert reviews.features_in("control") == {"strap"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "kettles.toml").write_bytes(KETTLES.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "clean").mkdir()
    (tmp_path / "clean/kettles.toml").write_text(KETTLES, encoding="utf-8")
    assert domains.read_domain(tmp_path / "kettles.toml") == domains.read_domain(tmp_path / "clean/kettles.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no features"),
        ("[features.lid]\nwords = [“lid”]".encode(), "straight quotes"),
        (b"PK\x03\x04\x81\x00\xd8\xd8\x00", "UTF-8"),
        (b'[lid]\nwords = ["lid"]', "[features.NAME]"),
        (b'[features.lid]\nword = ["lid"]', "words, implied_by"),
        (b'[features.lid]\nlabel = "Lid"', "has no words"),
        (b'[features.lid]\nwords = ["", " "]', "has no words"),
        (b"[features.lid]\nwords = [1]", "in quotes"),
        (b'[features.lid]\nwords = ["lid*"]', "wildcard"),
        (b'[features.lid]\nnot_near = ["box"]', "neighbours"),
        (b'[features.lid]\nnot_near.lid = ["the box"]', "single words"),
        (b'[features]\noverall = ["all"]', "cannot be named"),
        (b'[features]\nlid = ["lid"]\nLID = ["top"]', "both named"),
        (b'[features.lid]\nlibrary = ["lids"]', "nearest are: lid"),
        (b'[features.lid]\npraise = ["firm"]\ncomplaint = ["Firm"]', "both praise and complaint"),
        (b'[features.lid]\nwords = ["lid"]\nabout = "me"', '"product" or "seller"'),
        (b'[features]\nlid = ["lid"]\n[themes]\nrust = true', "false to hide"),
        (b'extends = "kettles"', "cameras, cars"),
        (b'extends = "hotels"\ndrop = ["lid"]', "value, rooms"),
        (b'[features]\nlid = ["' + b"a|b|c|d|e " * 8 + b'"]', "phrases"),
        (b'[features]\nlid = ["' + b"a|b " + b"c " * 20 + b'"]', "over 8 words"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(ReviewdbError) as raised:
        domains.read_domain(tmp_path / "bad.toml")
    message = str(raised.value)
    assert cause in message and "bad.toml" in message and "\n" not in message


def test_an_unknown_name_lists_the_choices():
    assert domains.read_domain("Cameras").name == "cameras"
    with pytest.raises(ReviewdbError, match=r"'kamera'.*apps, cameras, cars"):
        domains.read_domain("kamera")


def test_a_chosen_file_outlives_the_file(reviews, tmp_path):
    (tmp_path / "kettles.toml").write_text(KETTLES, encoding="utf-8")
    domains.choose_domain(reviews.database, domains.read_domain(tmp_path / "kettles.toml"))
    (tmp_path / "kettles.toml").unlink()
    reviews.add(["This camera has a lid."])
    assert reviews.refresh() == {"all": "kettles"}
    assert reviews.rows("select feature, label from features order by position") == [
        ("boiling_speed", "Speed"),
        ("lid", "Lid"),
        ("body", "Body"),
    ]


def test_a_choice_for_some_categories_leaves_the_others_alone(reviews):
    reviews.add(["The [lens](lens)."], category="first")
    reviews.use("cameras")
    reviews.add(["The lid."], category="second")
    reviews.use('name = "cameras"\n' + KETTLES, ["second"])
    assert reviews.refresh() == {"first": "cameras", "second": "cameras (2)"}
    assert [feature for listed in reviews.mentions().values() for _, feature, _ in listed] == ["lens", "lid"]
    reviews.use("hotels")
    assert reviews.refresh() == {"first": "hotels", "second": "hotels"}


def test_the_domain_in_use_can_be_chosen_elsewhere(reviews):
    reviews.add(["the [lid](lid -)"], category="kettles")
    reviews.add(["This camera."], category="other")
    reviews.refresh()
    with pytest.raises(ReviewdbError, match="--category"):
        domains.domain_in_use(reviews.database)
    domains.choose_domain(reviews.database, domains.domain_in_use(reviews.database, "Kettles"))
    assert set(reviews.refresh().values()) == {"discovered for kettles"}
    assert reviews.features("discovered for kettles") == ["lid"]


def test_each_feature_of_the_library_is_complete():
    for key, entry in library().items():
        assert entry.label and entry.description and entry.words and all(entry.translations.values()), key
        assert key not in islice(broader(key), 10)
        assert {*entry.or_else, *entry.needs, entry.same_as} <= {*library(), None}, key
    praise, complaint = (
        {w for entry in library().values() for w in getattr(entry, s)} for s in ("praise", "complaint")
    )
    assert praise == complaint
    assert len({entry.label for entry in library().values()}) == len(library())


@pytest.mark.parametrize(
    ("section", "taken", "left"),
    [
        ('description = "The lecturers and how well they explain."', "instructor", "value"),
        ('description = "What it costs."', "value fees", "instructor"),
        ('words = ["battery"]', "battery charging", "power"),
        ('description = "Waiting time: how long guests wait for the food."', "wait", "food"),
        ('words = ["pizza"]', "", "food"),
        ('label = "Dessert"\ndescription = "Cakes and ice cream."', "", "food"),
        ('words = ["battery"]\nlibrary = []', "", "battery"),
    ],
)
def test_a_feature_takes_the_librarys_features_that_fit_it(section, taken, left):
    keys = with_stand_ins(library_features(parse_domain(f"[features.mine]\n{section}", default_name="mine")))
    assert set(taken.split()) <= set(keys) and left not in keys
