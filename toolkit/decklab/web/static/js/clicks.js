// A double click, or a key that is held down, acts once. The first press often puts another button
// under the pointer. Only a button marked `data-repeats`, such as "+", may be pressed again at once.

let last;

addEventListener("click", (event) => {
  const control = event.target.closest("button"), key = control?.dataset.key;
  if (event.detail <= 1) last = key;
  else if (control && !("repeats" in control.dataset && key === last)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea, [data-repeats]")) event.preventDefault();
}, { capture: true });
