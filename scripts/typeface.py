"""Cuts the page's typeface from Inter, and writes down its advances for the layouts.

    npm pack inter-ui@4.1.1 && tar xzf inter-ui-4.1.1.tgz
    pip install fonttools brotli
    python3 scripts/typeface.py package

Both results are checked in, so this is run only to add a character.
"""

import shutil
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

ROOT = Path(__file__).resolve().parent.parent
REGULAR, BOLD = 400, 700
LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180)]
SIGNS = "–—‘’“”•…′‹›₀₁₂₃₄₅₆₇₈₉€←↑→↓↔↩−≠≤≥∅▲△▶▷▼▽◀◁◆○●★⚠✓✗"


def cut(source):
    font = TTFont(source, recalcTimestamp=False)
    # No contextual forms: they would turn a user's `->` into an arrow, and change widths.
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern", "tnum"]))
    subsetter.populate(unicodes=LATIN, text=SIGNS)
    subsetter.subset(font)
    return instantiateVariableFont(font, {"opsz": 14, "wght": (REGULAR, BOLD)})


def advances(font, weight):
    glyphs = font.getGlyphSet(location={"wght": weight})
    scale = 1000 / font["head"].unitsPerEm
    return {code: round(glyphs[name].width * scale) for code, name in font.getBestCmap().items()}


def table(font):
    regular, bold = advances(font, REGULAR), advances(font, BOLD)
    rows = [f"('\\u{{{code:x}}}', {regular[code]}, {bold[code]})," for code in sorted(regular)]
    lines = ["    " + " ".join(rows[start : start + 4]) for start in range(0, len(rows), 4)]
    return "\n".join([
        "//! Written by `scripts/typeface.py`.",
        "",
        "/// Each character of the bundled Inter, in order, with its regular and its bold advance in",
        "/// thousandths of the font size.",
        "#[rustfmt::skip]",
        "pub(super) const ADVANCES: &[(char, u16, u16)] = &[",
        *lines,
        "];\n",
    ])


package = Path(sys.argv[1])
inter = cut(package / "variable/InterVariable.woff2")
inter.save(ROOT / "www/fonts/inter.woff2")
shutil.copy(package / "LICENSE.txt", ROOT / "www/fonts/LICENSE.txt")
(ROOT / "src/diagram/advances.rs").write_text(table(inter))
