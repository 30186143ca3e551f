// What every page shares: data files, long tables, jumps within the page, and the full lists of sentences.
"use strict";

document.documentElement.classList.add("has-script");

const reviewdb = {
  files: new Map(),
  // A page opened from disk may not fetch, but it may run a script. Each data file is one call to `receive`.
  load(address) {
    const loading = (resolve, reject) =>
      document.head.append(Object.assign(document.createElement("script"), { src: address, onerror: reject, deliver: resolve }));
    if (!reviewdb.files.has(address)) reviewdb.files.set(address, new Promise(loading));
    return reviewdb.files.get(address);
  },
  receive(data) {
    document.currentScript.deliver(data);
  },
  copyOf(templateId) {
    return document.getElementById(templateId).content.firstElementChild.cloneNode(true);
  },
  // Kept with this visit to the page, for the Back button.
  keep(changes) {
    history.replaceState({ ...history.state, ...changes }, "");
  },
};

document.addEventListener("DOMContentLoaded", () => {
  const STEP = 200;
  const IN_FILE = Number(document.documentElement.dataset.sentencesInFile);
  const folds = [...document.querySelectorAll("details")];
  const frames = [...document.querySelectorAll("[data-rows-shown]:not([data-rows-shown=''])")];

  function unfold(frame) {
    frame.querySelectorAll(".folded").forEach((row) => row.classList.remove("folded"));
    frame.querySelector(".more").hidden = true;
    reviewdb.keep({ [`rows-${frames.indexOf(frame)}`]: true });
  }

  function foldRows(frame, number) {
    if (history.state?.[`rows-${number}`]) return;
    const rest = [...frame.querySelector("tbody, ul").children].slice(Number(frame.dataset.rowsShown));
    rest.forEach((row) => row.classList.add("folded"));
    frame.querySelector(".more").hidden = false;
    frame.querySelector(".more button").addEventListener("click", () => {
      unfold(frame);
      rest[0]?.querySelector("a")?.focus({ preventScroll: true });
    });
  }

  function revealTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target?.closest(".folded, details:not([open])")) return;
    if (target.closest(".folded")) unfold(target.closest("[data-rows-shown]"));
    else target.closest("details").open = true;
    target.scrollIntoView({ block: "center" });
  }

  // The next STEP of a list's sentences. A single file holds them after the button.
  async function sentencesOf(button, shown) {
    const count = Math.min(STEP, Number(button.dataset.count) - shown);
    if (!button.dataset.file) return JSON.parse(button.nextElementSibling.textContent).slice(shown, shown + count);
    const places = Array.from({ length: count }, (_, offset) => Number(button.dataset.first) + shown + offset);
    const sentence = async (place) => (await reviewdb.load(`${button.dataset.file}.${Math.floor(place / IN_FILE)}.js`))[place % IN_FILE];
    return Promise.all(places.map(sentence));
  }

  function sentenceItem([text, start, end, source, language]) {
    const item = reviewdb.copyOf("sentence");
    const mark = item.querySelector("mark");
    // The offsets count characters, where a string's own would count UTF-16 units.
    const characters = [...text];
    mark.before(characters.slice(0, start).join(""));
    mark.after(characters.slice(end).join(""));
    if (end > start) mark.textContent = characters.slice(start, end).join("");
    else mark.remove();
    item.querySelector("q").lang = language;
    item.querySelector("small").textContent = source;
    return item;
  }

  function offerSentences(button) {
    const list = button.previousElementSibling;
    const [quotes, label] = [[...list.children], button.textContent];
    const more = Object.assign(document.createElement("button"), { type: "button", className: "plain", hidden: true });
    async function show(shown) {
      try {
        const items = (await sentencesOf(button, shown)).map(sentenceItem);
        list.replaceChildren(...[...list.children].slice(0, shown), ...items);
      } catch {
        button.textContent = "These sentences are missing from the report’s folder";
        return;
      }
      const left = Number(button.dataset.count) - list.children.length;
      if (!left && document.activeElement === more) button.focus({ preventScroll: true });
      Object.assign(more, { hidden: !left, textContent: `Show more (${left.toLocaleString("en")} left)` });
      if (!more.isConnected) list.after(more);
      button.setAttribute("aria-expanded", true);
      button.textContent = "Show fewer";
    }
    more.addEventListener("click", () => show(list.children.length));
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-expanded") === "false") return show(0);
      list.replaceChildren(...quotes);
      more.remove();
      button.setAttribute("aria-expanded", false);
      button.textContent = label;
      button.scrollIntoView({ block: "nearest" });
    });
  }

  frames.forEach(foldRows);
  folds.forEach((fold, number) => {
    fold.open = history.state?.[`fold-${number}`] ?? fold.open;
    fold.querySelector("summary").addEventListener("click", () => reviewdb.keep({ [`fold-${number}`]: !fold.open }));
  });
  document.querySelectorAll("button[data-count]").forEach(offerSentences);
  addEventListener("hashchange", revealTarget);
  revealTarget();

  // Headings can follow the page down only while a table needs no sideways scrolling. Otherwise it scrolls in its frame.
  const fitting = new ResizeObserver(() => {
    for (const frame of document.querySelectorAll(".scroll")) frame.classList.toggle("fits", frame.scrollWidth <= frame.clientWidth);
  });
  document.querySelectorAll(".scroll, .scroll > table").forEach((each) => fitting.observe(each));
});
