"""Reads the model out of a title: "Canon PowerShot SD1100IS 8MP Digital Camera (Silver)" is a PowerShot SD1100 IS."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, takewhile

from reviewdb.loading.catalogue import vocabulary
from reviewdb.loading.catalogue.titles import Role, Token, squash

_IN_A_NAME = (Role.WORD, Role.CODE, Role.NUMBER, Role.DESCRIPTION, Role.SALE, Role.TRADEMARK)
_DESCRIBING = (Role.SIZE, Role.CAPACITY, Role.SPEC, Role.COLOUR, Role.KIND, Role.DESCRIPTION, Role.SALE, Role.EXTRAS)
_OTHER_GOODS = vocabulary.ACCESSORIES | vocabulary.FITS
_ENDS_A_NAME = _OTHER_GOODS | vocabulary.COMPONENT_MAKERS | {"by", "from", "in"}
_LINE_PREFIX = re.compile(r"([A-Za-z]{2,4})-(?=[A-Za-z]{1,3}\d)|(DSC|DMC)(?=[A-Z])")
_GLUED_TAG = re.compile(r"(?<=\d)(IS|HS|UZ|EXR)$", re.IGNORECASE)
_LONG_CODE = 5
ROMAN = {"ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8"}


@dataclass
class Model:
    """A name in its parts, as in: Sony | Cyber-shot | DSC | RX100 | Mark II."""

    brand: str | None = None
    series: list[str] = field(default_factory=list)
    prefix: str = ""
    code: str = ""
    variant: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    part_number: str = ""
    # The unknown word after a long code. It is mostly sales talk, but two different ones are two products.
    sequel: str = ""
    year: str = ""
    generation: Token | None = None
    size: Token | None = None
    # The noun that shows this to be an accessory to the model that it names.
    accessory: str = ""
    colours: list[str] = field(default_factory=list)
    # Whether the title says more than a name. Two cafés can share a bare name and be two cafés.
    is_described: bool = False
    # The whole title less its colour, capacity and extras, to tell apart the products that have no code.
    wording: tuple[str, ...] = ()
    is_place: bool = False

    @property
    def has_own_code(self) -> bool:
        """Whether the code means something without its series: "S95" does, the 7 of "Nexus 7" does not."""
        code = squash(self.code)
        return bool(code) and not code.isalpha() and not code.isdigit()


def read_model(brand: str | None, title: list[Token], rest: list[Token]) -> Model:
    """`rest` is the title without its brand."""
    subject = list(takewhile(lambda token: token.role is not Role.EXTRAS, title))
    described = subject if _is_bundle(title) else title
    model = Model(
        brand=brand,
        year=next((token.text for token in subject if token.role is Role.YEAR), ""),
        generation=next((token for token in described if token.role is Role.GENERATION), None),
        size=next((token for token in subject if token.role is Role.SIZE), None),
        colours=[token.key for token in title if token.role is Role.COLOUR],
        is_described=any(token.role in _DESCRIBING for token in title),
        wording=_wording(title),
    )
    rest = _from_name(rest)
    name = _name_tokens(rest)
    model.accessory = _accessory(title, name)
    place = _place_of_code(name)
    is_lens = all(map(_is_word, name)) and any(token.key.endswith("mm") for token in rest[len(name) :][:1])
    if is_lens:
        # In "Canon EF 50mm f/1.8" the figures are the name, so only the whole wording will do.
        return model
    if place is not None:
        model.series = [token.text for token in name[:place] if _is_word(token) and token.key != "and"]
        if place == 1 and name[0].key == "model" and len(name[place].key) <= 2:
            model.series = [name[0].text]  # In "Model 3" the word is a part of the name.
        _read_code(model, name[place].text)
        _read_variant(model, name[place + 1 :])
    else:
        words = dropwhile(lambda token: token.role is Role.SALE, name)
        model.series = [token.text for token in takewhile(_is_word, words)]
        if late_code := _late_code(rest[len(name) :]):
            _read_code(model, late_code)
    if not model.variant:
        marks = (pair for pair in pairwise(subject) if pair[0].key in ("mark", "mk") and pair[1].key in ROMAN)
        model.variant = [token.text for token in next(marks, ())]
    if model.generation and model.generation.key == model.code:
        model.generation = None
    return model


def variant_key(variant: list[str]) -> str:
    """One key for "Mark III", "Mk 3" and "III"."""
    keys = (re.sub(r"^(mark|mk)(?=[iv\d]*$)", "", squash(word)) for word in variant)
    return "".join(ROMAN.get(key, key) for key in keys)


def _is_word(token: Token) -> bool:
    return token.role is Role.WORD


def _from_name(tokens: list[Token]) -> list[Token]:
    """Skip what stands between the brand and the model in "Apple 2020 13-inch MacBook Pro"."""
    figures = len(list(takewhile(lambda token: token.role in (Role.YEAR, Role.SIZE, Role.CAPACITY), tokens)))
    has_name = any(token.role is Role.WORD and not token.text.islower() for token in tokens[figures : figures + 1])
    return tokens[figures:] if has_name else tokens


def _name_tokens(tokens: list[Token]) -> list[Token]:
    """The tokens up to the first that can be no part of a name."""
    name: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        is_numbered = following and following.role is Role.NUMBER and following.text.isdigit()
        if token.role is Role.KIND and is_numbered and all(map(_is_word, name)):
            token = token._replace(role=Role.WORD)  # "Surface Laptop 4"
        is_system_version = token.role is Role.NUMBER and name and name[-1].key in ("android", "windows")
        if token.role not in _IN_A_NAME or token.key in _ENDS_A_NAME or is_system_version:
            break
        if token.role is not Role.TRADEMARK:
            name.append(token)
    return name


def _place_of_code(name: list[Token]) -> int | None:
    """The first token with a digit, or else a last word such as "XSi" or "M"."""
    for place, token in enumerate(name):
        if token.role in (Role.CODE, Role.NUMBER) and not _is_configuration_number(token):
            return place
    words = [place for place, token in enumerate(name) if _is_word(token)]
    if words and re.fullmatch(r"[A-Z]|[A-Z]{2}[A-Za-z]?", name[words[-1]].text):
        return words[-1]
    return None


def _is_configuration_number(token: Token) -> bool:
    """Apple's kind of part number, such as MD788LL/A, which differs by colour, capacity and country."""
    return bool(re.fullmatch(r"M[A-Z0-9]{4}[A-Z]{1,2}/A", token.text))


def _late_code(tokens: list[Token]) -> str:
    """A code that comes after the description: "Vivitar 16 MP Digital Camera (VS130)"."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.key in _OTHER_GOODS or token.text == "+":
            break
        is_component = before and before.key in vocabulary.COMPONENT_MAKERS
        is_code = re.fullmatch(r"(?:[A-Z]+-)?\d{0,2}[A-Z]+\d{2,}[A-Z\d]*(?:[-/][A-Z\d]+)*", token.text)
        if token.role is Role.CODE and is_code and len(token.key) > 3 and not is_component:
            return "" if _is_configuration_number(token) else token.text
    return ""


def _read_code(model: Model, code: str) -> None:
    if prefix := _LINE_PREFIX.match(code):
        model.prefix, code = (prefix.group(1) or prefix.group(2)).upper(), code[prefix.end() :]
    if model.series and model.series[-1] in ("DSC", "DMC"):
        model.prefix = model.series.pop()
    code = re.sub(r"/[A-Z]{1,2}(\d\w*)?$", "", code)
    # One letter with no hyphen may be the model's own, so that is left to a comparison of listings.
    ending = re.search(r"(?<=\d)[A-Z]{2,3}$|-[A-Z]{1,5}$", code)
    colours = [*model.colours, "".join(model.colours)]
    if ending and any(abbreviates(ending.group().lstrip("-"), colour) for colour in colours):
        code = code[: ending.start()]
    if mark := re.search(r"(?<=\d)(II|III|IV)$", code):
        model.variant, code = [mark.group()], code[: mark.start()]
    if tag := _GLUED_TAG.search(code):
        model.tags, code = [tag.group().upper()], code[: tag.start()]
    model.code = code


def abbreviates(letters: str, colour: str) -> bool:
    """Whether the letters at the end of a code can stand for a colour, as "PK" for pink."""
    letters = letters.lower()
    if len(letters) == 1 and letters in vocabulary.COLOUR_LETTERS.get(colour, ""):
        return True
    return letters.isalpha() and bool(re.match(".*".join(letters), colour))


def _read_variant(model: Model, tokens: list[Token]) -> None:
    """What follows the code. An unknown word stays, since it may be what tells two models apart."""
    code = squash(model.code)
    is_specific = model.is_described and model.has_own_code and len(model.prefix + code) >= _LONG_CODE
    for token in tokens:
        if _is_configuration_number(token):
            break
        if token.key in vocabulary.FEATURE_TAGS:
            model.tags.append(token.text)
        elif (token.role is Role.CODE and len(code) > 2 and code in token.key) or token.text == model.prefix:
            continue
        elif token.role is Role.CODE and len(token.key) >= _LONG_CODE:
            model.part_number = token.text
            break
        elif token.role is Role.NUMBER and ("." in token.text or len(token.key) > _LONG_CODE):
            if "." in token.text:
                model.size = model.size or Token(token.text, f"{float(token.text):g}", Role.SIZE)
            break
        elif token.role in (Role.DESCRIPTION, Role.SALE) or token.key == "and":
            break
        elif not is_specific or len(token.key) <= 3 or token.key in vocabulary.VARIANTS:
            model.variant.append(token.text)
        else:
            model.sequel = token.text
            break


def _accessory(title: list[Token], name: list[Token]) -> str:
    head = list(takewhile(lambda token: token.role not in (Role.EXTRAS, Role.BREAK) and token.text != "&", title))
    is_bundle = any(token.key in vocabulary.BUNDLES for token in title)
    # A noun that comes well after "Camera" is something in the box.
    end = next((place + 2 for place, token in enumerate(head) if token.role is Role.KIND), None)
    for before, token in pairwise(head[:end]):
        if token.key in vocabulary.ACCESSORIES and before.key != "sim" and (not is_bundle or before in name[-1:]):
            return token.key
    # "Lens Kit for Canon T3i" has none of those nouns.
    keys = [token.key for token in title]
    fitted = title[keys.index("for") :][:7] if "for" in keys else []
    has_code = any(token.role is Role.CODE for token in name)
    return "for" if not has_code and any(token.role in (Role.CODE, Role.NUMBER) for token in fitted) else ""


def _is_bundle(title: list[Token]) -> bool:
    """Whether "with" brings in other goods, and not more about the product ("with Retina Display")."""
    keys = {token.key for token in title[1:]}
    return "for" not in keys and not (keys.isdisjoint(vocabulary.ACCESSORIES) and keys.isdisjoint(vocabulary.BUNDLES))


def _wording(title: list[Token]) -> tuple[str, ...]:
    is_bundle = _is_bundle(title)
    is_configured = {Role.CAPACITY, Role.COLOUR} <= {token.role for token in title}
    words: list[str] = []
    is_aside = False
    for token, following in zip(title, [*title[1:], None], strict=False):
        if token.role is Role.EXTRAS and is_bundle:
            break
        is_aside = is_aside or token.role is Role.BREAK
        # In "WD Blue Hard Drive" the colour is the model; in "Kindle Paperwhite Black" it is not.
        is_colour = token.role is Role.COLOUR and (is_aside or not following or following.role is not Role.WORD)
        is_dropped = token.role in (Role.CAPACITY, Role.SALE, Role.BREAK, Role.TRADEMARK, Role.EXTRAS)
        is_network = is_aside and token.key in ("3g", "4g", "5g", "lte")
        if not (is_colour or is_dropped or is_network or (is_configured and _is_configuration_number(token))):
            words.append(token.key)
    return tuple(words)
