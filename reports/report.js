// What every page shares: data files, long tables, and a product's full lists of sentences.
"use strict";

document.documentElement.classList.add("has-script");

const reviewdb = {
  // A page opened from disk may not fetch, but it may run a script. Each data file is one call to `receive`.
  load(address) {
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: address, onerror: reject, deliver: resolve });
      document.head.append(script);
    });
  },
  receive(data) {
    document.currentScript.deliver(data);
  },
  copyOf(templateId) {
    return document.getElementById(templateId).content.firstElementChild.cloneNode(true);
  },
};

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("[data-rows-shown]:not([data-rows-shown=''])").forEach(foldTable);
  const section = document.getElementById("sentences");
  if (section) offerSentences(section);

  function foldTable(frame) {
    const rest = [...frame.querySelector("tbody").rows].slice(Number(frame.dataset.rowsShown));
    const more = frame.querySelector(".more");
    rest.forEach((row) => row.classList.add("folded"));
    more.hidden = false;
    more.querySelector("button").addEventListener("click", () => {
      rest.forEach((row) => row.classList.remove("folded"));
      more.hidden = true;
      rest[0]?.querySelector("a")?.focus({ preventScroll: true });
    });
  }

  function offerSentences(section) {
    let lists;
    const read = () => JSON.parse(document.getElementById("sentence-data").textContent);
    for (const button of section.querySelectorAll("button[data-list]")) {
      const list = button.previousElementSibling;
      const [quotes, label] = [[...list.children], button.textContent];
      button.addEventListener("click", async () => {
        try {
          lists ??= section.dataset.file ? await reviewdb.load(section.dataset.file) : read();
        } catch {
          button.textContent = "These sentences are missing from the report’s folder";
          return;
        }
        const opening = button.getAttribute("aria-expanded") === "false";
        list.replaceChildren(...(opening ? lists[button.dataset.list].map(sentenceItem) : quotes));
        button.setAttribute("aria-expanded", opening);
        button.textContent = opening ? "Show fewer" : label;
        if (!opening) button.scrollIntoView({ block: "nearest" });
      });
    }
  }

  function sentenceItem([text, start, end, source]) {
    const item = reviewdb.copyOf("sentence");
    const mark = item.querySelector("mark");
    // The offsets count characters, where a string's own would count UTF-16 units.
    const characters = [...text];
    mark.before(characters.slice(0, start).join(""));
    mark.after(characters.slice(end).join(""));
    if (end > start) mark.textContent = characters.slice(start, end).join("");
    else mark.remove();
    item.querySelector("small").textContent = source;
    return item;
  }
});
