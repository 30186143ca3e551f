import pytest

from reviewdb import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.extraction.domains.files import choices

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


def using(stage, domain):
    stage.add(["Fine."])
    stage.use(domain)
    domains.assign_domains(stage.database)
    return stage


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
def test_built_in_words_keep_to_their_sense(stage, domain, expected):
    using(stage, domain)
    assert {text: stage.features_of(text) for text in expected} == {
        text: set(listed.split()) for text, listed in expected.items()
    }


def test_phrases_match_as_people_spell_them(stage):
    using(stage, KETTLES)
    for feature, texts in {
        "boiling_speed": "Boil times; boil-time; BOILTIME; warm up; warmups; 3,000 watts; 1500watt; it boiled slowly",
        "lid": "the lid; the lid’s edge; catches; catch and release fish; the hinges on top",
        "body": "bodies; shelves; the kettle’s base; kettles base; wont leak; CAFÉS",
        None: "a solid watt; catch a fish; on top; the lid of the box; boil; somebody",
    }.items():
        for text in texts.split("; "):
            assert stage.features_of(text) == ({feature} if feature else set()), text


def test_a_file_extends_a_built_in_domain(stage):
    using(
        stage,
        'extends = "cameras"\ndrop = ["video"]\nignore = ["card"]\n'
        '[features]\nlens = ["glassware"]\nstrap = "strap, control"',
    )
    assert stage.features_of("glassware, strap, video, card, flash") == {"lens", "strap", "flash"}
    assert stage.features_of("lens, memory card") == {"lens", "memory"}
    assert stage.features_of("control") == {"strap"}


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


def test_a_chosen_file_outlives_the_file(stage, tmp_path):
    (tmp_path / "kettles.toml").write_text(KETTLES, encoding="utf-8")
    domains.choose_domain(stage.database, domains.read_domain(tmp_path / "kettles.toml"))
    (tmp_path / "kettles.toml").unlink()
    stage.add(["This camera has a lid."])
    assert stage.refresh() == {"all": "kettles"}
    assert stage.rows("select feature, label from features order by position") == [
        ("boiling_speed", "Speed"),
        ("lid", "Lid"),
        ("body", "Body"),
    ]


def test_a_choice_for_some_categories_leaves_the_others_alone(stage):
    stage.add(["The lens."], category="first")
    stage.use("cameras")
    stage.add(["The lid."], category="second")
    stage.use('name = "cameras"\n' + KETTLES, ["second"])
    assert stage.refresh() == {"first": "cameras", "second": "cameras (2)"}
    assert set(stage.votes()) == {"lens", "lid"}
    stage.use("hotels")
    assert stage.refresh() == {"first": "hotels", "second": "hotels"}


def test_without_a_choice_each_category_gets_the_domain_that_fits(stage):
    stage.add(["This phone has a fine camera.", "My best phone."], category="one")
    stage.add(["A lovely hotel.", "The staff parked our car at the hotel."], category="two")
    stage.add(["Sharp."], category="Digital Cameras")
    stage.add(["It boils."], category="four")
    assert stage.refresh() == {"one": "phones", "two": "hotels", "Digital Cameras": "cameras", "four": "general"}
