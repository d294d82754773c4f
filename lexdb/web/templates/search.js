// The pages work without this. It suggests entries as you type, and adds two keys.
const box = document.getElementById("find");
const list = document.getElementById("suggestions");
let asking;

box?.addEventListener("input", async () => {
  asking?.abort();
  asking = new AbortController();
  const query = new URLSearchParams({ corpus: box.form.elements.corpus.value, q: box.value });
  try {
    const { suggestions = [] } = await (await fetch(`/suggest?${query}`, { signal: asking.signal })).json();
    // A browser shows only the options that hold what was typed, so the label says what an inflected word leads to.
    const typed = box.value.trim().toLowerCase();
    const label = ({ kind, word }) => (word.toLowerCase().includes(typed) ? kind : `${kind}, for “${box.value}”`);
    const once = suggestions.filter((own, n) => suggestions.findIndex(({ word }) => word === own.word) === n);
    list.replaceChildren(...once.map((own) => new Option(label(own), own.word)));
  } catch {
    // A later key overtook this request, or the server has stopped.
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && box && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    box.select();
    box.focus();
  } else if (event.key === "Escape") {
    const menu = document.querySelector(".menu[open]");
    menu?.removeAttribute("open");
    menu?.querySelector("summary").focus();
  }
});
