// A fault of the rules may lie in another file, such as in a card that needs a keyword.

export const fileName = (problem) => problem.file?.split(/[\\/]/).at(-1);

// `own` is the file on show. Its name goes without saying, and its lines too unless they can be seen.
export function problemAnywhere(problem, own, showsLines) {
  const { message, sheet, line, column } = problem, file = fileName(problem);
  if (!file || file === own) return showsLines && line ? `Line ${line}: ${message}` : message;
  return `${[file, sheet && `sheet ${sheet}`, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(", ")}: ${message}`;
}
