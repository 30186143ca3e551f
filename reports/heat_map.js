// The category page: ranks by the reader's weights, filters, sorts and compares. The choices live in the address.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("choices");
  if (!form) return;
  const STEP = 50;
  const MOST_COMPARED = 4;
  const data = JSON.parse(document.getElementById("heat-map-data").textContent);
  const [section, beside, tray, status] = ["heat-map", "side-by-side", "tray", "status"].map((id) => document.getElementById(id));
  const body = section.querySelector("tbody");
  const blankRow = body.rows[0].cloneNode(true);
  const more = section.querySelector(".more");
  const headings = [...section.querySelectorAll("th[data-sort]")];
  const fields = [...form.querySelectorAll("input")];
  const columns = [...data.features.keys()].filter((column) => data.ranked[column]);
  const state = { sort: "rank", reversed: false, compared: [], shown: STEP };
  let products = data.partFiles.length ? null : data.products;
  let loading;

  const points = (score) => Math.floor(100 * score + 0.5);
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const priceText = (price) => price?.toLocaleString("en", { minimumFractionDigits: price % 1 ? 2 : 0, maximumFractionDigits: 2 });
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const field = (name) => form.elements.namedItem(name);
  const weightOf = (column) => Number(field(`w.${data.anchors[column]}`).value);

  // The macro rank_by, step for step: the sum runs in the order of the features' names, and is rounded to nine places.
  function ranking() {
    const weighted = columns.filter(weightOf).sort((one, other) => (data.features[one] < data.features[other] ? -1 : 1));
    const weights = weighted.length ? weighted.map((column) => [column, weightOf(column)]) : [[0, 1]];
    const sum = (values) => weights.reduce((total, [column, weight]) => total + weight * values(column), 0);
    const [low, high] = ["min", "max"].map((name) => field(name)?.valueAsNumber ?? NaN);
    const inRange = ({ price }) =>
      (Number.isNaN(low) || (price !== null && price >= low)) && (Number.isNaN(high) || (price !== null && price <= high));
    const rows = products
      .filter((product) => inRange(product) && weights.some(([column]) => product.mentions[column] > 0))
      .map((product) => ({ product, score: Math.round((sum((column) => product.scores[column]) / sum(() => 1)) * 1e9) / 1e9 }))
      .sort((one, other) => other.score - one.score || one.product.product_no - other.product.product_no);
    rows.forEach((row, place) => (row.rank = place && row.score === rows[place - 1].score ? rows[place - 1].rank : place + 1));
    return rows;
  }

  function sortValue({ product, rank }) {
    if (state.sort === "name" || state.sort === "price") return product[state.sort];
    const column = data.anchors.indexOf(state.sort.slice(2));
    return state.sort.startsWith("w.") ? product.ranks[column] : rank;
  }

  // What is unknown comes last in either direction.
  function inOrder(one, other) {
    const [first, second] = [sortValue(one), sortValue(other)];
    if (first === null || second === null) return (first === null) - (second === null);
    const order = state.sort === "name" ? first.localeCompare(second, "en", { numeric: true }) : first - second;
    return state.reversed ? -order : order;
  }

  function fillLink(link, text, product, column) {
    link.textContent = text;
    const anchor = column === undefined ? "" : `#on-${data.anchors[column]}`;
    if (data.productFolder && (!anchor || product.ranks[column])) link.href = `${data.productFolder}${product.slug}.html${anchor}`;
    else link.removeAttribute("href");
  }

  function tableRow({ product, rank, score }) {
    const row = blankRow.cloneNode(true);
    row.className = data.brand && product.brand === data.brand ? "ours" : "";
    row.cells[0].textContent = rank;
    fillLink(row.querySelector("th a"), product.name, product);
    const tick = Object.assign(row.querySelector("input"), { value: product.slug });
    tick.setAttribute("aria-label", `Compare ${product.name}`);
    row.querySelector(".price")?.replaceChildren(priceText(product.price) ?? "–");
    row.querySelector(".score").textContent = points(score);
    [...row.cells].slice(-columns.length).forEach((cell, place) => {
      const column = columns[place];
      const [own, count, mentions] = [product.ranks[column], data.ranked[column], product.mentions[column]];
      cell.className = !own ? "none" : mentions < data.thin ? "thin" : `fifth-${1 + Math.floor((10 * own - 5) / (2 * count))}`;
      cell.firstChild.title = own ? `Rank ${own} of ${count}, from ${counted(mentions, "review")}` : "Not discussed";
      fillLink(cell.firstChild, own ? points(product.scores[column]) : "–", product, column);
    });
    return row;
  }

  function drawTable() {
    const ranked = ranking();
    const wanted = plain(field("search").value).split(/\s+/);
    const found = ranked.filter(({ product }) => {
      product.words ??= plain(`${product.name} ${product.brand ?? ""}`);
      return wanted.every((word) => product.words.includes(word));
    });
    body.replaceChildren(...found.sort(inOrder).slice(0, state.shown).map(tableRow));
    more.hidden = found.length <= state.shown;
    const leftOut = products.length - ranked.length;
    status.textContent = [
      found.length ? `Showing ${body.rows.length} of ${counted(found.length, "product")}.` : "No product matches.",
      leftOut ? `Left out: ${leftOut.toLocaleString("en")} with no price in your range or no review on your features.` : "",
    ].join(" ");
    for (const heading of headings) {
      const bestIsHighest = heading.dataset.sort === "score" || heading.dataset.sort.startsWith("w.");
      if (heading.dataset.sort !== state.sort) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", bestIsHighest === state.reversed ? "ascending" : "descending");
    }
  }

  function besideCell(product, others, column) {
    const cell = reviewdb.copyOf("beside-cell");
    const [rank, mentions] = [product.ranks[column], product.mentions[column]];
    fillLink(cell.querySelector("a"), rank ? points(product.scores[column]) : "–", product, column);
    cell.querySelector("small").textContent = rank ? `No. ${rank} · ${counted(mentions, "review")}` : "Not discussed";
    cell.querySelector("rect").setAttribute("width", `${rank ? points(product.scores[column]) : 0}%`);
    cell.classList.toggle("thin", mentions < data.thin);
    const rivals = others.filter((other) => other.ranks[column]);
    if (rank && rivals.length && rivals.every((rival) => rival.ranks[column] > rank)) {
      const isClear = rivals.every((rival) => rival.lows[column] > product.highs[column]);
      const tag = cell.querySelector(".tag");
      Object.assign(tag, { hidden: false, textContent: isClear ? "▲ Clearly ahead" : "Ahead" });
      tag.classList.toggle("good", isClear);
    }
    return cell;
  }

  function drawBeside() {
    const chosen = state.compared.flatMap((slug) => products.find((product) => product.slug === slug) ?? []);
    state.compared = chosen.map((product) => product.slug);
    const [head, ...rows] = beside.querySelector("table").rows;
    const titles = chosen.map((product) => {
      const title = reviewdb.copyOf("beside-head");
      fillLink(title.querySelector("a"), product.name, product);
      title.querySelector("small").textContent = product.price === null ? "" : `Price ${priceText(product.price)}`;
      return title;
    });
    head.replaceChildren(head.cells[0], ...titles);
    rows.forEach((row, column) => {
      const cells = chosen.map((product) => besideCell(product, chosen.filter((other) => other !== product), column));
      row.replaceChildren(row.cells[0], ...cells);
      row.hidden = !chosen.some((product) => product.ranks[column]);
    });
    beside.hidden = tray.querySelector("a").hidden = chosen.length < 2;
    tray.hidden = !chosen.length;
    tray.firstChild.textContent = chosen.length === 1 ? `Tick another to compare with ${chosen[0].name}.` : `${chosen.length} chosen.`;
    for (const tick of body.querySelectorAll("input")) {
      tick.checked = state.compared.includes(tick.value);
      tick.disabled = !tick.checked && chosen.length >= MOST_COMPARED;
    }
  }

  function drawWeights() {
    for (const slider of form.querySelectorAll("[type=range]")) {
      slider.previousElementSibling.textContent = slider.value === "0" ? "" : `× ${slider.value}`;
      slider.parentElement.classList.toggle("on", slider.value !== "0");
      headings.find((heading) => heading.dataset.sort === slider.name).classList.toggle("on", slider.value !== "0");
    }
  }

  async function loaded() {
    if (products) return;
    status.textContent = "Loading every product…";
    loading ??= Promise.all(data.partFiles.map(reviewdb.load));
    loading.catch(() => (status.textContent = "This page’s data is missing from the report’s folder."));
    products = (await loading).flat();
  }

  async function draw() {
    drawWeights();
    await loaded();
    drawTable();
    drawBeside();
  }

  function writeAddress() {
    const choices = new URLSearchParams(fields.filter((each) => each.value !== each.defaultValue).map((each) => [each.name, each.value]));
    if (state.sort !== "rank" || state.reversed) choices.set("sort", (state.reversed ? "-" : "") + state.sort);
    state.compared.forEach((slug) => choices.append("compare", slug));
    history.replaceState(null, "", `#${choices}`);
  }

  function readAddress() {
    const choices = new URLSearchParams(location.hash.slice(1));
    fields.forEach((each) => (each.value = choices.get(each.name) ?? each.defaultValue));
    const sort = choices.get("sort") ?? "";
    state.reversed = sort.startsWith("-");
    state.sort = headings.find((heading) => heading.dataset.sort === sort.replace(/^-/, ""))?.dataset.sort ?? "rank";
    state.compared = [...new Set(choices.getAll("compare"))].slice(0, MOST_COMPARED);
    draw();
  }

  function change(changes = {}) {
    Object.assign(state, changes);
    writeAddress();
    return draw();
  }

  for (const heading of headings) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: heading.textContent });
    const { sort } = heading.dataset;
    button.addEventListener("click", () => change({ sort, reversed: state.sort === sort && !state.reversed }));
    heading.replaceChildren(button);
  }
  form.addEventListener("input", ({ target }) => change(target.type === "range" ? { sort: "rank", reversed: false } : {}));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    fields.forEach((each) => (each.value = each.defaultValue));
    change({ sort: "rank", reversed: false, compared: [], shown: STEP });
  });
  more.querySelector("button").addEventListener("click", () => change({ shown: body.rows.length + 2 * STEP }));
  body.addEventListener("change", async ({ target }) => {
    state.compared = target.checked ? [...state.compared, target.value] : state.compared.filter((slug) => slug !== target.value);
    writeAddress();
    await loaded();
    drawBeside();
  });
  tray.querySelector("a").addEventListener("click", (event) => {
    event.preventDefault();
    beside.focus({ preventScroll: true });
    beside.scrollIntoView();
  });
  tray.querySelector("button").addEventListener("click", () => change({ compared: [] }));
  // An address with no choices in it is a jump within the page, which must not reset them.
  addEventListener("hashchange", () => location.hash.includes("=") && readAddress());

  // Headings can follow the page down only while the table needs no sideways scrolling.
  const frame = section.querySelector(".scroll");
  const fitting = new ResizeObserver(() => frame.classList.toggle("fits", frame.scrollWidth <= frame.clientWidth));
  [frame, frame.firstElementChild].forEach((each) => fitting.observe(each));

  if (matchMedia("(max-width: 40rem)").matches) form.querySelector("details").open = false;
  if (products || location.hash.includes("=")) readAddress();
  else {
    drawWeights();
    more.hidden = false;
  }
});
