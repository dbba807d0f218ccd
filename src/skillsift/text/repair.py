"""A readable view of damaged text, with a way back to the original offsets.

Results quote the user's text unaltered, but methods should see `•` and not `â€¢`.
"""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass

# Windows-1252 as browsers read it: the five unassigned bytes stand for themselves.
_BYTE_OF = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)
}
_TRAIL = "[\x80-\xbf" + "".join(map(chr, _BYTE_OF)) + "]"
_MOJIBAKE = f"[Â-Å]{_TRAIL}|[âï]{_TRAIL}{{2}}|ð{_TRAIL}{{3}}"
_DAMAGE = re.compile(
    r"(?=[Â-Åâïð&\x00-\x1f\x7f-\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff])"
    f"(?:(?P<twice>Ã¢(?:{_MOJIBAKE}){{2}})"
    f"|(?P<mojibake>{_MOJIBAKE})"
    r"|(?P<entity>&(?:amp;)?(?:[a-zA-Z]{2,8}|#\d{2,6}|#[xX][0-9a-fA-F]{2,5});)"
    r"|(?P<invisible>[\xad\u200b-\u200f\u2060\ufeff]+)"
    r"|(?P<windows>[\x91-\x97])"
    r"|(?P<space>[\x00-\x08\x0e-\x1f\x7f\xa0])"
    r"|(?P<surrogate>[\ud800-\udfff]))"
)


@dataclass(frozen=True, slots=True)
class Repaired:
    text: str
    # From each of `_breaks` on, an offset in `text` lies that many places earlier than it did.
    _breaks: list[int]
    _shifts: list[int]
    # The width in the original of each character that stands for several.
    _widths: dict[int, int]

    def original(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of the original text that `text[start:end]` came from."""
        return self._place(start), self._place(end - 1) + self._widths.get(end - 1, 1)

    def _place(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._breaks, offset) - 1]


def repair(text: str) -> Repaired:
    pieces: list[str] = []
    breaks, shifts, widths = [0], [0], {}
    done = 0
    for damage in _DAMAGE.finditer(text):
        mended = _mend(damage)
        if len(mended) > 1:
            continue
        pieces += text[done : damage.start()], mended
        done = damage.end()
        place = damage.start() - shifts[-1]
        if mended:
            widths[place] = len(damage[0])
        breaks.append(place + len(mended))
        shifts.append(done - breaks[-1])
    return Repaired("".join(pieces) + text[done:], breaks, shifts, widths)


def _mend(damage: re.Match[str]) -> str:
    match damage.lastgroup:
        case "twice":
            return _reread(_reread(damage[0]))
        case "mojibake":
            return repair(mended).text if len(mended := _reread(damage[0])) == 1 else mended
        case "entity":
            return html.unescape(html.unescape(damage[0])).replace("\xa0", " ")
        case "windows":
            return damage[0].encode("latin-1").decode("cp1252")
        case "space":
            return " "
        case "surrogate":
            return "\ufffd"
    return ""


def _reread(mojibake: str) -> str:
    try:
        return mojibake.translate(_BYTE_OF).encode("latin-1").decode()
    except UnicodeError:
        return mojibake
