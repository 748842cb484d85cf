// Formulas, macros, numbers and references, in sites and in books.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Site } from "../support/index.js";

const raw = String.raw;
const BARE = { "templates/page.html": "{{ page.content }}" };

/** What a reader would copy from some HTML. */
const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("\u00A0", " ")
    .trim();

const paragraphs = (html) => [...html.matchAll(/<p>(.*?)<\/p>/gs)].map(([, inside]) => inside);

/** Each formula, the text that it gives, and a part of its markup. */
const FORMULAS = [
  [raw`\boxed{x}`, "x", /class="m-fbox"/],
  [raw`\textcolor{red}{y}`, "y", /mathcolor="red"/],
  [raw`\color[RGB]{255,128,0} a \color{BrickRed} b`, "ab", /"#ff8000".*"#c43119"/],
  [raw`\begin{split} a &= b \\ &= c \end{split}`, "a=b=c", /m-right.*m-left/],
  [raw`\sum_{\substack{i \\ j}} x`, "∑ijx", /<munder>.*<mtable/],
  [raw`\mbox{so} \text{ if $x>0$}`, "so if x>0", /<mi>x<\/mi>/],
  [raw`\begin{aligned} a \\[4pt] c \end{aligned}`, "ac", /height="0.4em"/],
  [raw`p \\ q`, "pq", /<mtr>.*<mtr>/],
  [raw`\mathbf{v1} \mathbb{RA} \mathcal{L} \boldsymbol\alpha ℝ`, "𝐯𝟏ℝ𝔸ℒ𝜶ℝ", /<mn>𝟏/],
  [raw`a \not\in b \not\perp c`, "a∉b⊥\u0338c", /m-not/],
  [raw`10.5^2`, "10.52", /<msup><mn>10\.5<\/mn>/],
  [raw`-a - b`, "−a−b", /^[^−]*−<\/mo><mi>a<\/mi><mspace width="0.222em">/],
  [raw`a \kern-0.5em b`, "ab", /m-back8.*m-back1"/],
  [raw`\norm{\v}^2`, "‖𝐯‖2", /stretchy="true"/],
  [raw`\newcommand{\pair}[2][0]{(#1,#2)} \pair{a}`, "(0,a)", /<mn>0/],
  [raw`\pair[1]{b} \def\x{c} \x`, "(1,b)c", /<mn>1/],
  // The first release took these, and KaTeX does not.
  [raw`\hat\mathbf{x} + y^\sqrt{2} \frac\mathrm{d}\mathrm{t}`, "𝐱ˆ+y2dt", /<mfrac/],
  [raw`\left\llbracket a \right\rrbracket \coloneq \erf \bigtimes`, "⟦a⟧≔erf⨉", /largeop/],
  [raw`\prescript{a}{b}{X}`, "Xba", /<mprescripts>/],
];

const NUMBERS = raw`See \eqref{eq-last}, $\ref{eq-first}$ and $x \overset{\eqref{eq-tag}}{=} y$.

$$a \label{eq-first}$$

$$\begin{align} b \\ c \nonumber \\ d \tag{A<} \label{eq-tag} \end{align}$$

$$\begin{equation*} e \end{equation*}$$

$$\begin{multline} f \\ g \label{eq-last} \end{multline}$$
`;

let site;
before(async () => {
  site = new Site({
    ...BARE,
    "playdoc.toml": raw`[math.macros]
norm = '\left\| #1 \right\|'
'\v' = '\mathbf{v}'`,
    "content/formulas.md": FORMULAS.map(([latex]) => `$$${latex}$$\n\n`).join(""),
    "content/numbers.md": NUMBERS,
    "content/other.md": raw`[](numbers.md#eq-last) $\eqref{numbers.md#eq-tag}$`,
    "content/plain.md": raw`Write \eqref{name} for $x^2$.`,
  });
  assert.doesNotMatch((await site.build()).stderr, /warning/);
});

test("formulas become MathML Core, with no inline style", () => {
  const html = site.output("formulas/index.html");
  for (const [index, found] of paragraphs(html).entries()) {
    const [latex, text, markup] = FORMULAS[index];
    assert.equal(textOf(found), text, latex);
    assert.match(found, markup, latex);
  }
  assert.equal(paragraphs(html).length, FORMULAS.length);
  assert.doesNotMatch(html, / style=|<menclose|mathvariant="(?!normal)/);
});

test("equations are numbered, and references reach forward and across pages", () => {
  const html = site.output("numbers/index.html");
  const texts = ["See (3), 1 and x=(A<)y.", "a(1)", "b(2)cd(A<)", "e", "fg(3)"];
  assert.deepEqual(paragraphs(html).map(textOf), texts);
  assert.match(html, /<a href="#eq-last" class="pd-number">\(3\)<\/a>.*id="eq-last"/s);
  const other = site.output("other/index.html");
  assert.equal(textOf(other), "(3) (A<)");
  assert.match(other, /href="\.\.\/numbers\/#eq-last".*href="\.\.\/numbers\/#eq-tag"/);
});

test("a page with no label keeps an \\eqref in prose, and simple formulas load no stylesheet", () => {
  assert.equal(textOf(site.output("plain/index.html")), raw`Write \eqref{name} for x2.`);
  assert.doesNotMatch(site.output("plain/index.html"), /math[\w.-]*\.css/);
  assert.match(site.output("formulas/index.html"), /math[\w.-]*\.css/);
});

test("with --lenient, a bad formula shows its source, and nothing runs away", async () => {
  const limited = [
    [raw`\def\a{\a} \a`, /limit of 2000 commands/],
    [raw`\def\b#1{\b{#1#1}} \b x`, /limit of 100000 symbols/],
    [raw`\begin{alignat}{99999999999} a \end{alignat}`, /Number of columns/],
    [raw`\kern 9999em`, /limit of 1000 em/],
    ["x".repeat(33_000), /limit of 32 KiB/],
    [raw`\begin{matrix} ${"&".repeat(300)} ${raw`\\ a`.repeat(99)} \end{matrix}`, /20000 cells/],
    [raw`\def\c#1{\boxed{#1}} ${raw`\c{`.repeat(200)}x${"}".repeat(200)}`, /nests over 150/],
  ];
  const page = [raw`a<b \nosuch`, ...limited.map(([latex]) => latex)];
  const lenient = new Site({ ...BARE, "content/a.md": `$$${page.join("$$\n\n$$")}$$` });
  const { stderr } = await lenient.build("--lenient");
  for (const [, message] of limited) assert.match(stderr, message);
  assert.match(lenient.output("a/index.html"), /<code class="m-source math">a&lt;b \\nosuch</);
});

test("a book with mathjax-support is typeset as its authors write it", async () => {
  const chapter = [
    [raw`It costs $5, and \\( a_1 * b_1 * c\_2 \\) is $6.`, "It costs $5, and a1∗b1∗c2 is $6."],
    [raw`\\[ \\{ a \\} \{ b \} \, c &lt; d \\]`, "{a}{b}c<d"],
    [raw`$$\begin{align} a \\\\ b \end{align}$$`, "ab", /<mtr>.*<mtr>/],
    [raw`\\[ \begin{matrix} a \\\ b \end{matrix} \\]`, "ab", /<mtr>.*<mtr>/],
    ["\\begin{gather}\na \\\\\n- b\n\\end{gather}", "a−b", /<mtr>.*<mtr>/],
    [raw`\\( \def\x{y} \color{red}{a} b \\) \\( \x \\)`, "ab y", /a<\/mi><\/mrow><\/mrow><mi>b/],
    [raw`<p>\( x^2 \) <code>\( y \)</code></p>`, raw`x2 \( y \)`],
    ["`\\\\( x \\\\)` and \\\\( open", raw`\\( x \\) and \( open`],
  ];
  const book = new Site({
    ...BARE,
    "playdoc.toml": "",
    "book.toml": "[output.html]\nmathjax-support = true\n",
    "src/SUMMARY.md": "- [A](a.md)\n",
    "src/a.md": raw`# Sum \\( n \\)` + chapter.map(([written]) => `\n\n${written}`).join(""),
  });
  assert.doesNotMatch((await book.build("--out", book.out)).stderr, /warning/);
  const html = book.output("a.html");
  assert.match(html, /id="sum--n-"/);
  for (const [index, [written, text, markup = /./]] of chapter.entries()) {
    assert.equal(textOf(paragraphs(html)[index]), text, written);
    assert.match(paragraphs(html)[index], markup, written);
  }
});
