// A formula with the current numbers in it. It is plain HTML, so it is cheap to redraw every frame.

import { html, redraw } from "./dom.js";
import { number } from "./format.js";

const TOKEN = /\*([^*]+)\*|([_^])(?:\{([^}]*)\}|(.))|(\p{L}+)|(.)/gsu;

function typeset(source) {
  return [...source.matchAll(TOKEN)].map(([, bold, script, group, single, word, other]) => {
    if (bold) return html("b", {}, bold);
    if (script) return html(script === "_" ? "sub" : "sup", {}, ...typeset(group ?? single));
    return /^[a-zA-Zα-ω]$/.test(word ?? "") ? html("i", {}, word) : (word ?? other);
  });
}

/** A number as a live value, to three digits. Strings stay text. An element may serve twice, so it is copied. */
function value(item) {
  if (typeof item === "number") return html("span", { class: "lb-value" }, number(item, 3));
  return item instanceof Node ? item.cloneNode(true) : item;
}

/**
 * A tag for templates: math`*g*_i = ln p^{2} = ${0.25}`. A lone letter is italic and a word is
 * upright; *g* is bold; _ and ^ take one character or a {group}. Nothing in ${} is read as markup.
 */
export function math(strings, ...items) {
  const parts = strings.flatMap((text, i) => [...typeset(text), ...(i < items.length ? [value(items[i])] : [])]);
  // A superscript stands over the subscript before it.
  parts.forEach((part, i) => part?.nodeName === "SUP" && parts[i - 1]?.nodeName === "SUB" && part.classList.add("lb-stacked"));
  return html("span", { class: "lb-math" }, ...parts);
}

/** Rows of numbers, strings or elements, in brackets. */
export const matrix = (rows) =>
  html(
    "span",
    { class: "lb-matrix", style: `--columns: ${rows[0].length}` },
    ...rows.flat().map((item) => html("span", {}, value(item), " ")),
  );

export const column = (items) => matrix(Array.from(items, (item) => [item]));

export const fraction = (above, below) =>
  html(
    "span",
    { class: "lb-fraction" },
    html("span", {}, value(above)),
    html("span", { class: "lb-spoken" }, " over "),
    html("span", {}, value(below)),
  );

/** Underline a term in the palette colour of its mark: keyed("gradient", math`*g*`). */
export const keyed = (colour, ...items) =>
  html("span", { class: "lb-keyed", style: `--key: var(--lb-${colour})` }, ...items.map(value));

/** Append a line to `parent`. `show(...clauses)` replaces it; a narrow line breaks between clauses. */
export function createFormula(parent) {
  const element = html("div", { class: "lb-formula" });
  parent.append(element);
  return {
    element,
    show(...clauses) {
      const shown = clauses.filter(Boolean);
      redraw(element, ...shown.map((clause) => html("span", {}, clause, " ")));
    },
  };
}
