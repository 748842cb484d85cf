// Writes a site whose pages use what the plain corpus leaves out: formulas, references to other
// pages, includes, tabs in a language of the larger set, an image, a demo, and now and then a diagram.

import { Site } from "../support/index.js";
import { Writer, pagePath } from "./corpus.js";

const DEMOS = 10;
const PAGES_FOR_A_DIAGRAM = 10;

const FENCE = "```";

function cpp(writer, serial) {
  const [a, b] = writer.nouns(2);
  return `// Finds ${writer.words(3)}.
std::optional<size_t> nearest${serial}(const std::vector<Point>& ${a}s, double ${b}) {
    auto best = ${writer.below(900)}.5;
    std::optional<size_t> found;
    for (size_t index = 0; index < ${a}s.size(); ++index) {
        const auto gap = std::abs(${a}s[index].x - ${b});
        if (gap < best) { best = gap; found = index; }
    }
    return found;
}`;
}

function diagram(writer) {
  const [a, b, c] = writer.nouns(3);
  return `${FENCE}mermaid
flowchart LR
  A[${a}] --> B{${b}}
  B -->|yes| C[${c}]
  B -->|no| A
${FENCE}`;
}

function page(number, count) {
  const writer = new Writer(number);
  const demo = `dot-${number % DEMOS}`;
  const inline = () => `Then $v_{${writer.below(99)}} = \\sqrt{2 g h^{${writer.below(9)}}}$ holds.`;
  return [
    `# Lesson ${number} on ${writer.words(2)}`,
    writer.paragraph(),
    `{{#demo ${demo} id=dot set.speed=${1 + writer.below(5)}}}`,
    "At a speed of {{#param dot.speed}} it has gone {{#value dot.distance}} pixels.",
    `## ${writer.words(2)}`,
    `${writer.paragraph()}\n${inline()}\n${inline()}`,
    `$$\n\\sum_{i=1}^{${writer.below(99)}} \\frac{x_i^2}{${writer.below(999)}} = \\int_0^t a \\, dt \\label{eq-sum}\n$$`,
    `Compare [](#eq-sum) with [](../${pagePath(writer.below(count))}#eq-sum) and [](#fig-arc).`,
    `![${writer.words(3)}](../arc.svg){#fig-arc}`,
    `## ${writer.words(2)}`,
    writer.paragraph(),
    `{{#include /code/${number}.rs#nearest_item}}`,
    `${FENCE}js tab="JavaScript"\n${writer.js(number)}\n${FENCE}`,
    `${FENCE}cpp tab="C++"\n${cpp(writer, number)}\n${FENCE}`,
    ...(number % PAGES_FOR_A_DIAGRAM === 0 ? [diagram(writer)] : []),
    `${writer.paragraph()}\n${inline()}\n`,
  ].join("\n\n");
}

const DEMO_TOML = `size = [320, 120]
params.speed = { min = 0, max = 5, value = 1 }
values.distance = { value = 0 }
`;

const DEMO_PAGE = `<canvas width="320" height="120"></canvas>
<script>
  let x = 0;
  requestAnimationFrame(function frame() {
    playdoc.values.distance = x += playdoc.params.speed;
    document.querySelector("canvas").getContext("2d").fillRect(x % 320, 50, 20, 20);
    requestAnimationFrame(frame);
  });
</script>
`;

/** A site of `count` pages. Its demos are JavaScript, so that no compiler is timed. */
export function writeRichCorpus(count) {
  const site = new Site({
    "content/index.md": "# Lessons\n",
    "content/arc.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="120"/>',
  });
  for (let number = 0; number < DEMOS; number++) {
    site.write(`demos/dot-${number}/demo.toml`, DEMO_TOML);
    site.write(`demos/dot-${number}/index.html`, DEMO_PAGE);
  }
  for (let number = 0; number < count; number++) {
    const source = new Writer(number).rust(number).replace(/nearest_\w+/, "nearest_item");
    site.write(`code/${number}.rs`, `${source}\n`);
    site.write(`content/${pagePath(number)}`, page(number, count));
  }
  return site;
}
