// The points as they stand, as Python that makes a Dataset of them.

import { button } from "./dom.js";

const WIDTH = 88;

function wrapped(items) {
  const lines = [""];
  for (const item of items) {
    if (lines.at(-1).length + item.length > WIDTH - 10) lines.push("");
    lines[lines.length - 1] += ` ${item},`;
  }
  return `[\n${lines.map((line) => `       ${line}\n`).join("")}    ]`;
}

function python({ points: { X, y }, source: { axes, classes } }) {
  const names = (texts) => `(${texts.map((text) => JSON.stringify(text)).join(", ")})`;
  return `from logitbook.data import Dataset

my_data = Dataset(
    X=${wrapped(X.map((x) => `[${x.join(", ")}]`))},
    y=${wrapped(y.map(String))},
    axes=${names(axes)},
    classes=${names(classes)},
)
`;
}

export const codeButton = (state, clipboard) =>
  button({}, () => clipboard.copy("Code", python(state)), "Copy points as Python");
