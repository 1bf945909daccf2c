"""The report's style sheet: the product's dark frame round cream paper, and white in print."""

from markupsafe import Markup

from vtt.drawing.canvas import palette
from vtt.drawing.canvas.palette import SIDE_COLOURS, Colour, mixed
from vtt.engine.setup import Setup

_SHEET = """
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0; background: var(--ink); color: var(--paper-text); overflow-wrap: anywhere;
  font: 15px/1.45 "Noto Sans", "Segoe UI", system-ui, sans-serif; }
header, main, nav, footer { max-width: 1040px; margin: 0 auto; }
header { padding: 40px 32px 22px; color: var(--text); text-align: center; }
header p { margin: 0; color: var(--secondary); }
header .kicker { color: var(--brass); font-size: 13px; font-weight: 700; letter-spacing: .14em;
  text-transform: uppercase; }
h1 { margin: 4px 0; font-size: 40px; line-height: 1.15; }
.result { margin: 22px 0 10px; padding: 12px; border-radius: 10px; font-size: 28px; font-weight: 700;
  background: var(--banner, var(--brass)); color: var(--glyph, var(--ink)); }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; margin-top: 16px; }
.sides > div { padding: 14px; border-radius: 10px; background: var(--panel); border: 1px solid var(--line); }
.sides b { display: block; font-size: 19px; color: var(--light); }
.sides strong { display: block; font-size: 30px; }
nav { padding: 0 32px 22px; text-align: center; }
nav a { display: inline-block; margin: 3px; padding: 5px 13px; border-radius: 7px; font-weight: 700;
  background: var(--raised); color: var(--text); text-decoration: none; }
main { padding: 8px 40px 36px; border-radius: 12px; background: var(--paper); }
footer { padding: 18px; text-align: center; font-size: 13px; color: var(--secondary); }
h2 { display: flex; justify-content: space-between; align-items: baseline; gap: 16px; margin: 34px 0 14px;
  padding-bottom: 6px; border-bottom: 2px solid var(--brass); font-size: 24px; break-after: avoid; }
h2 small { font-size: 15px; }
h2 small span { margin-left: 14px; }
h3 { margin: 24px 0 4px; font-size: 18px; break-after: avoid; }
.aside, figcaption, .working { color: var(--paper-note); font-size: 13px; }
.who { color: var(--dark); }
.badge { display: inline-block; width: .72em; height: .72em; margin-right: .45em; border-radius: 50%;
  background: var(--banner); }
.second .badge, .badge.second { border-radius: 1px; transform: rotate(45deg) scale(.9); }
figure { margin: 0 0 16px; break-inside: avoid; }
figure img { display: block; max-width: 100%; max-height: 860px; margin: 0 auto 6px; border-radius: 8px; }
.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th { color: var(--paper-note); font-size: 12px; text-align: left; text-transform: uppercase; }
th, td { padding: 4px 10px 4px 0; border-bottom: 1px solid var(--paper-line); }
tr { break-inside: avoid; }
.luck :is(th, td):nth-child(n+2):nth-child(-n+6) { text-align: right; }
.luck :is(th, td):nth-child(7) { padding-left: 22px; width: 172px; }
.luck td:last-child { white-space: nowrap; }
.summary { display: flex; flex-wrap: wrap; gap: 8px 32px; align-items: center; margin-bottom: 8px;
  break-inside: avoid; break-after: avoid; }
.summary > div { flex: 1 1 260px; }
.summary p { margin: 4px 0; }
.summary figure { margin: 0; }
svg { vertical-align: middle; }
svg text { font-size: 11px; text-anchor: middle; fill: var(--paper-note); }
svg .band { fill: var(--paper-line); opacity: .6; }
svg .axis { stroke: var(--paper-note); }
svg .fair { stroke: var(--paper-text); stroke-dasharray: 4 3; }
svg .ours { fill: var(--banner); stroke: var(--dark); }
.log { columns: 2 340px; column-gap: 32px; column-rule: 1px solid var(--paper-line); font-size: 13.5px; }
.log p { margin: 0; padding: 1px 0 1px 17px; break-inside: avoid; }
.log p > .badge { margin-left: -16px; }
.log .opens { margin-top: 7px; font-weight: 700; break-after: avoid; }
.log .heading { margin: 8px 0; padding: 0; font-weight: 700; font-size: 15px; }
.throw, .working { display: block; }
.throw { margin: 1px 0 3px; }
.working { font-size: 12px; }
.die { display: inline-block; min-width: 19px; margin: 1px 2px 1px 0; padding: 0 4px; border-radius: 4px;
  border: 1px solid var(--paper-line); color: var(--paper-note); font-size: 12px; line-height: 17px;
  font-style: normal; text-align: center; white-space: nowrap; }
.die.d10 { border-radius: 9px; }
.die.tells { border-color: var(--dark); background: var(--banner); color: var(--glyph); font-weight: 700; }
.die.discarded { border-style: dashed; text-decoration: line-through 2px; }
.throw .verdict { margin-left: 5px; }
blockquote { margin: 8px 0; padding: 8px 12px; border-left: 4px solid var(--brass); background: #fffdf7;
  border-radius: 0 7px 7px 0; white-space: pre-wrap; break-inside: avoid; }
blockquote a { display: block; color: var(--paper-note); font-size: 12px; font-weight: 700; }
@media (max-width: 640px) { main { padding: 4px 14px 24px; } h1 { font-size: 28px; } }
@media print {
  @page { margin: 14mm; }
  body, main { background: #fff; font-size: 12px; }
  header { padding: 20px; border-radius: 10px; background: var(--ink); }
  main { padding: 0; }
  nav, footer { display: none; }
  figure img { max-height: 125mm; }
  .log { columns: 2; font-size: 11px; }
  .aside, figcaption, .working, .die { font-size: 10px; }
  .scrolls { overflow: visible; }
  th { font-size: 9px; }
  .luck :is(th, td):nth-child(7) { padding-left: 6px; width: auto; }
  .luck svg { width: 100px; }
  .luck td:last-child { white-space: normal; }
}
"""
_SHARED = ("ink", "panel", "raised", "line", "text", "secondary", "brass")
_PAPER = ("paper", "paper_text", "paper_note", "paper_line")


def side_class(setup: Setup, side: str | None) -> str:
    """The CSS class that gives a side's colours. Empty for no side."""
    if side not in setup.side:
        return ""
    return "first" if side == setup.sides[0].id else "second"


def _block(selector: str, colours: dict[str, Colour]) -> str:
    """A CSS rule that sets a variable for each colour."""
    listed = (f"--{name.replace('_', '-')}: #{bytes(colour).hex()};" for name, colour in colours.items())
    return f"{selector} {{ {' '.join(listed)} }}\n"


def style_sheet() -> Markup:
    """The CSS of both reports, with the colours of the window's palette."""
    blocks = [_block(":root", {name: getattr(palette, name.upper()) for name in (*_SHARED, *_PAPER)})]
    for selector, own in zip((".first", ".second"), SIDE_COLOURS, strict=True):
        dark = mixed(own.banner, own.deep, 0.5)
        colours = {"banner": own.banner, "glyph": own.glyph, "light": own.text, "dark": dark}
        blocks.append(_block(selector, colours))
    return Markup("".join(blocks) + _SHEET)
