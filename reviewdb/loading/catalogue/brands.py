"""Finds each listing's brand: from the input, among known brands, or else from how the titles of goods begin."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from reviewdb.loading.catalogue import vocabulary
from reviewdb.loading.catalogue.known_brands import CHAINS, LINES, MAKERS, SPELLINGS, leading_brand
from reviewdb.loading.catalogue.titles import Role, Token, squash

_NOT_A_BRAND = vocabulary.FUNCTION_WORDS | vocabulary.PLACES | vocabulary.ACCESSORIES | {"item", "product"}
_SPECIFYING = (Role.CODE, Role.SIZE, Role.CAPACITY, Role.SPEC, Role.KIND, Role.GENERATION)
# A word with a number stuck on, such as Insta360 or 8BitDo. A model's code has fewer letters in a row.
_COINED = re.compile(r"[A-Z][a-z]{3,}\d+|\d+[A-Za-z]{4,}")
_MODELS_OF_A_BRAND = 3


class Title(NamedTuple):
    tokens: list[Token]
    given_brand: str | None
    category: str
    is_place: bool


def usual_spellings(spellings: Iterable[str]) -> dict[str, str]:
    """For each squashed name its commonest spelling, and one in mixed case where there is one."""
    ranked = sorted(
        Counter(spellings).items(),
        key=lambda item: (item[0].islower(), item[0].isupper() and len(item[0]) > 4, -item[1], item[0]),
    )
    return {squash(spelling): spelling for spelling, _ in reversed(ranked)}


def find_brands(titles: Sequence[Title]) -> list[tuple[str | None, list[Token]]]:
    """Each title's brand, and the title without it or the sales talk in front of it."""
    given = [_tidied(title.given_brand) for title in titles]
    given_keys = {squash(brand) for brand in given if brand}
    in_titles = [token.text for title in titles for token in title.tokens[:1] if token.key in given_keys]
    known = MAKERS | usual_spellings([*filter(None, given), *in_titles])
    goods = _categories_of_goods(titles, known)
    subjects = [_subject(title.tokens, known) if title.category in goods else [] for title in titles]
    listed = [_listed_brand(subject, known) for subject in subjects]
    # Some shops begin with the kind of thing: "Fritadeira Philips 4L". Known brands show which way this one goes.
    brand_leads = sum(place == 0 for key, place in listed if key) * 2 >= sum(bool(key) for key, _ in listed)
    guesses = [
        _first_words(subject) if brand_leads and (not key or place > 1) else ""
        for subject, (key, place) in zip(subjects, listed, strict=True)
    ]
    guesses = _with_second_words(guesses, subjects)
    guessed = _plausible(guesses, subjects, [key for key, _ in listed], known)
    branches = Counter(squash(_before_branch(title.tokens)) for title in titles if title.is_place)
    found = []
    for title, brand, subject, guess, (key, _) in zip(titles, given, subjects, guesses, listed, strict=True):
        if brand:
            key, name = squash(brand), known.get(squash(brand))
        elif title.is_place or not subject:
            key, name = "", _chain(title.tokens, branches)
        elif squash(guess) in guessed:
            name = guessed[squash(guess)]
            key = squash(name)
        else:
            name = known.get(key) or LINES.get(key) or _guessed_later(subject, guessed)
            key = key if key in known else squash(name or "")
        found.append((name, _without_brand(_from_first_word(title.tokens, known), key)))
    return found


def _categories_of_goods(titles: Sequence[Title], known: Container[str]) -> set[str]:
    """Those whose titles have makers. The first word of a restaurant, a flavour or a novel is no brand."""
    by_category = defaultdict(list)
    for title in titles:
        if title.tokens:
            by_category[title.category].append([] if title.is_place else title.tokens)
    goods = set()
    for category, members in by_category.items():
        specified = sum(
            any(token.role in _SPECIFYING for token in tokens[1:])
            or _leading(_from_first_word(tokens, known), known) > 0
            for tokens in members
        )
        bare = [tokens for tokens in members if len(tokens) > 1 and vocabulary.FUNCTION_WORDS.isdisjoint(_keys(tokens))]
        # With bare names, a few first words that never come later ("Lumo Trail", "Lumo City"), or one last word.
        later = {token.key for tokens in members for token in tokens[1:]}
        firsts = Counter(tokens[0].key for tokens in bare if tokens[0].key not in later)
        lasts = Counter(tokens[-1].key for tokens in bare)
        alike = max([sum(count for count in firsts.values() if count > 1), *(n for n in lasts.values() if n > 1)])
        if specified * 3 >= len(members) or alike * 3 >= len(members) * 2:
            goods.add(category)
    return goods


def _subject(tokens: list[Token], known: Container[str]) -> list[Token]:
    """The part of a title that could hold its own brand. A book has none, whatever it is about."""
    keys = _keys(tokens)
    if not vocabulary.BOOKS.isdisjoint(keys) or " guide to " in " ".join(keys):
        return []
    if keys[:1] == ["the"] and not _leading(tokens, known) and all(each.role is not Role.CODE for each in tokens[:5]):
        return []  # "The Daily Grind" is all name.
    return list(takewhile(lambda token: token.key not in vocabulary.FITS, _from_first_word(tokens, known)))


def _listed_brand(subject: list[Token], known: Container[str]) -> tuple[str, int]:
    """The key of the first known brand or line before any extras, and its place."""
    keys = _keys(subject)
    for place, token in enumerate(subject):
        key = leading_brand(keys[place:], known)[0] or leading_brand(keys[place:], LINES)[0]
        is_component = key in vocabulary.COMPONENT_MAKERS or key in vocabulary.ORDINARY_WORDS
        if key and not (place and is_component):
            return key, place
        if token.role is Role.EXTRAS:
            break
    return "", 0


def _first_words(subject: list[Token]) -> str:
    """What would be the brand, if the title begins with one."""
    head = subject[:4]
    roles = [token.role for token in head]
    if len(head) < 2 or head[1].key in vocabulary.FUNCTION_WORDS - {"and"} or re.search("['’]s$", head[1].text):
        return ""
    if roles[:3] == [Role.WORD, Role.WORD, Role.TRADEMARK]:
        return _text(head[:2])
    if len(head) > 3 and head[1].text == "&" and roles[2] is Role.WORD:
        return _text(head[:3])
    if len(head) > 2 and roles[1] is Role.WORD and (roles[0] is Role.COLOUR or head[0].key in ("le", "la")):
        return _text(head[:2])
    is_word = roles[0] is Role.WORD and head[0].key not in _NOT_A_BRAND and len(head[0].key) > 1
    return head[0].text if is_word or (roles[0] is Role.CODE and _COINED.fullmatch(head[0].text)) else ""


def _with_second_words(guesses: list[str], subjects: list[list[Token]]) -> list[str]:
    """A first word that always has one second word, and after it several others, is half a brand: "Nora Vale"."""
    openings = defaultdict(list)
    for guess, subject in zip(guesses, subjects, strict=True):
        openings[squash(guess)].append(
            [token.key for token in takewhile(lambda token: token.role is Role.WORD, subject[:3])]
        )
    halves = {
        key
        for key, titles in openings.items()
        if len({tuple(words[:2]) for words in titles}) == 1
        and titles[0][:1] == [key]
        and len({words[2] for words in titles if len(words) > 2} - vocabulary.VARIANTS) >= _MODELS_OF_A_BRAND
        and titles[0][1] not in vocabulary.ORDINARY_WORDS
    }
    return [
        _text(subject[:2]) if squash(guess) in halves else guess
        for guess, subject in zip(guesses, subjects, strict=True)
    ]


def _plausible(
    guesses: list[str], subjects: list[list[Token]], listed: list[str], known: dict[str, str]
) -> dict[str, str]:
    """The brand behind each first word. One that more often comes later is a series ("Galaxy") or a common noun."""
    spellings = usual_spellings(filter(None, guesses))
    leads = Counter(map(squash, guesses))
    worded = [_keys(subject) for subject in subjects if subject and subject[0].role in (Role.WORD, Role.KIND)]
    later = Counter(key for keys in worded for key in set(keys) - {keys[0]})
    makers = defaultdict(set)
    for subject, guess, key in zip(subjects, guesses, listed, strict=True):
        if maker := spellings.get(squash(guess)) or known.get(key):
            for token in _without_brand(subject, squash(guess) or key)[:1]:
                makers[token.key].add(maker)
    brands = {key: spelling for key, spelling in spellings.items() if later[key] <= leads[key]}
    series = {key: min(makers[key]) for key in spellings if len(makers[key]) == 1 and later[key] >= leads[key]}
    return brands | {key: maker for key, maker in series.items() if squash(maker) in known.keys() | brands.keys()}


def _guessed_later(subject: list[Token], guessed: dict[str, str]) -> str | None:
    """The brand of a title that begins with a size or a code: the next word, if other titles begin with it."""
    return next((guessed.get(token.key) for token in subject[:4] if token.role is Role.WORD), None)


def _chain(tokens: list[Token], branches: Counter[str]) -> str | None:
    """A known chain anywhere in a name, or what several names have before their branch: "Lumo Pizza - Soho"."""
    keys = _keys(tokens)
    key = next(filter(None, (leading_brand(keys[place:], CHAINS)[0] for place in range(len(keys)))), "")
    head = _before_branch(tokens)
    return CHAINS.get(key) or (head if head and branches[squash(head)] > 1 else None)


def _before_branch(tokens: list[Token]) -> str:
    return _text(next((tokens[:place] for place, token in enumerate(tokens) if token.text in "-–—"), []))


def _tidied(brand: str | None) -> str:
    words = re.split(r"[\s,]+", re.sub("[®™]", "", brand or "").strip())
    while len(words) > 1 and squash(words[-1]) in vocabulary.COMPANY_SUFFIXES:
        words.pop()
    key = squash("".join(words))
    return "" if not key or key in vocabulary.NO_BRAND else SPELLINGS.get(key, " ".join(words))


def _from_first_word(tokens: list[Token], known: Container[str]) -> list[Token]:
    for place, token in enumerate(tokens):
        is_preamble = token.role in (Role.YEAR, Role.SALE, Role.BREAK) or token.key == "the"
        if not is_preamble or _leading(tokens[place:], known):
            return tokens[place:]
    return []


def _without_brand(tokens: list[Token], brand_key: str) -> list[Token]:
    keys = _keys(tokens[:10])
    spellings = {brand_key, *(key for key, brand in SPELLINGS.items() if squash(brand) == brand_key)}
    for first in range(min(len(tokens), 5) if brand_key else 0):
        if length := leading_brand(keys[first:], spellings)[1]:
            # What stands in front of the brand is no part of the model's name, unless it is a code or a series.
            front = [token for token in tokens[:first] if token.role in (Role.WORD, Role.CODE) and token.key != "by"]
            rest = tokens[first + length :]
            repeats = {*spellings, "co", "corp", "electronics", "inc"}
            while rest and (rest[0].role in (Role.TRADEMARK, Role.BREAK) or rest[0].key in repeats):
                rest = rest[1:]
            return front + rest
    return tokens


def _leading(tokens: list[Token], known: Container[str]) -> int:
    return leading_brand(_keys(tokens[:5]), known)[1]


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _keys(tokens: list[Token]) -> list[str]:
    return [token.key for token in tokens]
