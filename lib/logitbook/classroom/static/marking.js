// Marks a number or a choice at once, as classroom/marking.py would. A test holds the two to the same verdicts.

const feedback = (status, message = "", mistake = "") => ({ status, message, mistake });
const listed = ({ hint, mistake }) => feedback("wrong", hint, mistake);

function mark(spec, typed) {
  if (!typed.trim()) return feedback("blank");
  try {
    return { number: markNumber, choice: markChoice }[spec.kind](spec, typed);
  } catch (error) {
    if (error instanceof Unreadable) return feedback("unreadable", error.message);
    throw error;
  }
}

function markChoice({ letter, wrong }, chosen) {
  if (chosen === letter) return feedback("right");
  const found = wrong.find(({ answer }) => answer === chosen);
  return found ? listed(found) : feedback("unreadable", "Choose one of the options.");
}

function markNumber({ solution, shape, tolerance, wrong }, typed) {
  const rows = readRows(typed);
  const given = rows.flat();
  const isTable = shape.length === 2 && rows.length > 1 && rows.every((row) => row.length > 1);
  const misshapen = isTable && (rows.length !== shape[0] || rows.some((row) => row.length !== shape[1]));
  const near = (values, reach = 1) =>
    values.length === given.length && values.every((v, k) => Math.abs(v - given[k]) <= reach * tolerance + 1e-12);

  if (near(solution) && !misshapen) return feedback("right");
  const known = wrong.find(({ answer }) => near(answer));
  if (known) return listed(known);
  if (given.length !== solution.length) return miscounted(typed, given.length, solution.length);
  if (misshapen) return feedback("wrong", `The answer has ${shape[0]} rows of ${shape[1]}, and yours is laid out otherwise.`, "shape");
  if (near(solution.map((v) => -v))) return feedback("wrong", "The size is right, but the sign is wrong.", "sign");
  if (near(solution, 10)) {
    return feedback("wrong", `That is close. Keep more digits: it must be within ${tolerance}.`, "rounding");
  }
  const off = solution.flatMap((v, k) => (Math.abs(v - given[k]) <= tolerance + 1e-12 ? [] : [k]));
  return feedback("wrong", `${located(off, solution.length, shape)} Open a hint, and try again.`);
}

function located(off, size, [, columns]) {
  if (off.length === size) return size > 1 ? "Every entry is wrong." : "It is none of the usual mistakes.";
  const place = (k) => (columns ? `row ${Math.floor(k / columns) + 1}, column ${(k % columns) + 1}` : `entry ${k + 1}`);
  return `Counting from 1, look again at ${off.map(place).join("; ")}. The rest is right.`;
}

function miscounted(typed, given, size) {
  const message = `The answer ${size === 1 ? "is one number" : `has ${size} entries`}, and yours has ${given}.`;
  const advice = doubt(typed, given - size);
  if (advice) return feedback("unreadable", `${message} ${advice}`);
  return feedback("wrong", message + (given < size ? " Put commas between entries." : ""), "shape");
}
