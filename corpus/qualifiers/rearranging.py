"""Short postings made of other postings' headings and items.

Nearly all real lists of optional things are short names near the end. These show that it is the
heading that makes them optional.
"""

from collections import defaultdict

from qualifiers.postings import LANGUAGES, OPTIONAL, Labelled, is_cued, is_heading

from skillsift.qualifying.cues import heading_need
from skillsift.text.layout import Layout

POSTINGS = {"en": 1200} | dict.fromkeys(LANGUAGES[1:], 450)
SECTIONS = {"required": 4, "preferred": 3, "unspecified": 2, "negated": 0.5}
LONGEST_ITEM = 100


def parts(postings, language):
    """Headings by the zone that they open, and items by whether they are duties."""
    headings, items = defaultdict(list), defaultdict(list)
    for posting in (posting for posting in postings if posting.language == language):
        layout, zones = posting.layout, [*posting.zones, None]
        for number, (text, spans) in enumerate(zip(layout.sentences, posting.spans, strict=True)):
            zone = zones[number] or zones[number + 1]
            if zone not in SECTIONS or len(text) > LONGEST_ITEM:
                continue
            if spans and (need := spans[0]["need"]) in OPTIONAL:
                # What leads in to an optional mention can also head a list: "You do not need:".
                lead_in = text[: spans[0]["start"]].rstrip(": ")
                if " " in lead_in and heading_need(lead_in, language) == need:
                    headings[need].append(lead_in + ":")
            if spans and (zone in ("required", "unspecified") or not is_cued(text, language)):
                names = (text[s["start"] : s["end"]] for s in spans if s["kind"] == "knowledge")
                items[zone == "unspecified"] += [text] if zone == "unspecified" else [text, *names]
            elif is_heading(text, layout.listed[number]) and zones[number - 1] != zone:
                said = heading_need(text.rstrip(":"), language).replace("profile", "required")
                # A written posting has no zones: its items may be negated by their own words.
                if said == zone or (posting.is_real and zones[number + 1] == zone != "negated"):
                    headings[zone].append(text)
    return headings, items


def rearranged(postings, random):
    for language, count in POSTINGS.items():
        headings, items = parts(postings, language)
        for _ in range(count):
            bullet, lines, zones = random.choice(["- ", "- ", ""]), [], []
            shares = [SECTIONS[zone] for zone in headings]
            for zone in random.choices(list(headings), shares, k=random.randint(1, 3)):
                listed = random.choices(items[zone == "unspecified"], k=random.randint(1, 4))
                lines += [random.choice(headings[zone]), *(bullet + item for item in listed)]
                zones += [zone] * (1 + len(listed))
            layout = Layout("\n".join(lines))
            if len(layout.sentences) == len(zones):
                yield Labelled({}, language, layout, zones, [[] for _ in zones])
