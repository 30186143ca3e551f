// The category page: ranks by the reader's weights, filters, sorts and compares. The choices live in the address.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("choices");
  if (!form) return;
  const STEP = 50;
  const MOST_COMPARED = 4;
  const data = JSON.parse(document.getElementById("heat-map-data").textContent);
  const [section, beside, tray, status, hiddenMatches] = ["heat-map", "side-by-side", "tray", "status", "hidden-matches"].map((id) =>
    document.getElementById(id),
  );
  const [frame, body, more] = [".scroll", "tbody", ".more"].map((selector) => section.querySelector(selector));
  const blankRow = body.rows[0].cloneNode(true);
  const headings = [...section.querySelectorAll("th[data-sort]")];
  const [totalRow, ...besideRows] = beside.querySelector("tbody").rows;
  const shortcut = Object.assign(document.createElement("a"), { href: "#side-by-side", className: "shortcut", textContent: "Side by side ↓" });
  const fields = [...form.querySelectorAll("input")];
  const columns = [...data.features.keys()].filter((column) => data.ranked[column]);
  const state = { sort: "rank", reversed: false, compared: [], shown: STEP };
  let products = data.partFiles.length ? null : data.products;

  const points = (score) => Math.floor(100 * score + 0.5);
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const priceText = (price) => price?.toLocaleString("en", { minimumFractionDigits: price % 1 ? 2 : 0, maximumFractionDigits: 2 });
  // Letters and digits alone, so that "SX260HS" finds "SX260 HS" and "CRV" finds "CR-V".
  const squashed = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const field = (name) => form.elements.namedItem(name);
  const valueOf = (each) => (each.type === "checkbox" ? (each.checked ? "on" : "") : each.value);
  const defaultOf = (each) => (each.type === "checkbox" ? "" : each.defaultValue);
  const setValue = (each, value) => (each.type === "checkbox" ? (each.checked = value === "on") : (each.value = value));
  const weightOf = (column) => Number(field(`w.${data.anchors[column]}`)?.value ?? 0);
  const weighted = () => columns.filter(weightOf).sort((one, other) => weightOf(other) - weightOf(one));
  const isThin = (product, column) => product.mentions[column] < Math.max(data.thin, data.toLead[column]);
  const priceLimits = () => ["min", "max"].map((name) => field(name)?.valueAsNumber ?? NaN);

  // The macro rank_by, step for step: the sum runs in the order of the features' names, and is rounded to nine places.
  function scorer() {
    const byName = weighted().sort((one, other) => (data.features[one] < data.features[other] ? -1 : 1));
    const weights = byName.length ? byName.map((column) => [column, weightOf(column)]) : [[0, 1]];
    const sum = (values) => weights.reduce((total, [column, weight]) => total + weight * values(column), 0);
    const labelsWhere = (holds) => weights.filter(([column]) => holds(column)).map(([column]) => data.labels[column]);
    return (product) => ({
      product,
      isDiscussed: weights.some(([column]) => product.mentions[column] > 0),
      score: Math.round((sum((column) => product.scores[column]) / sum(() => 1)) * 1e9) / 1e9,
      missing: sum((column) => !product.ranks[column]),
      tooFew: labelsWhere((column) => !product.ranks[column]),
      tooFewToLead: labelsWhere((column) => product.mentions[column] < data.toLead[column]),
    });
  }

  // Every product: those with a rank in order, and those without, each with the reason.
  function ranking() {
    const [low, high] = priceLimits();
    const isLimited = !Number.isNaN(low) || !Number.isNaN(high);
    const reasonFor = ({ product, isDiscussed }) => {
      if (product.reason) return product.reason;
      if (isLimited && product.price === null && !field("unpriced").checked) return "it has no price";
      if (product.price !== null && (product.price < low || product.price > high)) return "its price is outside your range";
      return isDiscussed ? null : "no review judges your features";
    };
    const rows = products.map(scorer()).map((row) => Object.assign(row, { reason: reasonFor(row) }));
    const canLead = (row) => !row.reason && !row.tooFewToLead.length;
    const third = rows.filter(canLead).map(({ score }) => score).sort((one, other) => other - one).slice(0, 3).at(-1);
    const isOnPodium = (row) => canLead(row) && row.score >= third;
    rows.forEach((row) => (row.isHeldBack = !canLead(row) && row.score > third));
    const order = (one, other) => one.missing - other.missing || isOnPodium(other) - isOnPodium(one) || other.score - one.score;
    const ranked = rows.filter((row) => !row.reason).sort((one, other) => order(one, other) || one.product.product_no - other.product.product_no);
    ranked.forEach((row, place) => (row.rank = place && !order(row, ranked[place - 1]) ? ranked[place - 1].rank : place + 1));
    if (field("unpriced")) field("unpriced").parentElement.hidden = !isLimited || products.every(({ price }) => price !== null);
    return [ranked, rows.filter((row) => row.reason)];
  }

  function searched(rows) {
    const wanted = field("search").value.split(/\s+/).map(squashed);
    return rows.filter(({ product }) => {
      product.words ??= [product.name, product.brand ?? ""].map(squashed).join(" ");
      return wanted.every((word) => product.words.includes(word)) || squashed(product.product_id) === wanted.join("");
    });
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
    if (data.productFolder && (!anchor || product.mentions[column])) link.href = `${data.productFolder}${product.slug}.html${anchor}`;
    else link.removeAttribute("href");
    return link;
  }

  // The weighted features stand right after the name and the score, where a phone shows them too.
  function arrange(row, cells, chosen) {
    const first = chosen.map((column) => cells[cells.length - columns.length + columns.indexOf(column)]);
    row.replaceChildren(...new Set([...cells.slice(0, 3), ...first, ...cells]));
    cells[2].hidden = !chosen.length;
  }

  function tableRow({ product, rank, score, tooFew, tooFewToLead, isHeldBack }, chosen) {
    const row = blankRow.cloneNode(true);
    const cells = [...row.cells];
    row.className = product.is_mine || (data.brand && product.brand === data.brand) ? "ours" : "";
    row.classList.toggle("thin", tooFew.length > 0);
    cells[0].textContent = rank;
    fillLink(cells[1].querySelector("a"), product.name, product);
    const lack = tooFew.length ? tooFew.join(", ") : isHeldBack && `${tooFewToLead.join(", ")} to lead`;
    if (lack) cells[1].append(Object.assign(document.createElement("small"), { textContent: `too few reviews on ${lack}` }));
    const tick = Object.assign(row.querySelector("input"), { value: product.slug });
    tick.setAttribute("aria-label", `Compare ${product.name}`);
    row.querySelector(".price")?.replaceChildren(priceText(product.price) ?? "–");
    cells[2].textContent = points(score);
    cells.slice(-columns.length).forEach((cell, place) => {
      const column = columns[place];
      const [own, mentions] = [product.ranks[column], product.mentions[column]];
      cell.className = own ? `cell tone-${product.tones[column]}${isThin(product, column) ? " thin" : ""}` : "cell none";
      const unranked = mentions ? "Too few reviews" : "Not discussed";
      cell.firstChild.title = own ? `Rank ${own} of ${data.ranked[column]}, from ${counted(mentions, "review")}` : unranked;
      fillLink(cell.firstChild, own ? points(product.scores[column]) : mentions ? "·" : "–", product, column).tabIndex = -1;
    });
    arrange(row, cells, chosen);
    return row;
  }

  function drawTable() {
    const [ranked, leftOut] = ranking();
    const [found, chosen] = [searched(ranked).sort(inOrder), weighted()];
    // A ticked product keeps its row, however far down it is.
    const drawn = found.filter(({ product }, place) => place < state.shown || state.compared.includes(product.slug));
    body.replaceChildren(...drawn.map((row) => tableRow(row, chosen)));
    arrange(headings[0].parentElement, headings, chosen);
    more.hidden = found.length === drawn.length;
    const hidden = field("search").value.trim() ? searched(leftOut) : [];
    const unpriced = leftOut.filter(({ reason }) => reason === "it has no price").length;
    status.textContent = [
      found.length ? `Showing ${drawn.length} of ${counted(found.length, "product")}` : "No product is shown",
      chosen.length ? `, by ${chosen.map((column) => `${data.labels[column]} × ${weightOf(column)}`).join(", ")}.` : ".",
      leftOut.length ? ` Left out: ${leftOut.length.toLocaleString("en")}${unpriced ? `, of which ${unpriced.toLocaleString("en")} for having no price` : ""}.` : "",
      hidden.length ? ` Matching your search but left out: ${hidden.length.toLocaleString("en")}.` : "",
    ].join("");
    hiddenMatches.hidden = !hidden.length;
    hiddenMatches.replaceChildren(
      ...hidden.slice(0, 5).map(({ product, reason }) => {
        const item = document.createElement("li");
        item.append(fillLink(document.createElement("a"), product.name, product), ` matches, but is left out: ${reason}.`);
        return item;
      }),
    );
    for (const heading of headings) {
      const bestIsHighest = heading.dataset.sort === "score" || heading.dataset.sort.startsWith("w.");
      if (heading.dataset.sort !== state.sort) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", bestIsHighest === state.reversed ? "ascending" : "descending");
    }
  }

  // `scores` has each compared product's score, or null where it has too few reviews.
  function besideCell(scores, place, note, isClear) {
    const cell = reviewdb.copyOf("beside-cell");
    const [own, rivals] = [scores[place], scores.filter((score, other) => other !== place && score !== null).map(points)];
    cell.querySelector("a").textContent = own === null ? "–" : points(own);
    cell.querySelector("small").textContent = note;
    cell.querySelector("rect").setAttribute("width", `${points(own)}%`);
    const lead = own === null || !rivals.length ? -1 : points(own) - Math.max(...rivals);
    const tag = cell.querySelector(".tag");
    Object.assign(tag, { hidden: lead < 0, textContent: lead <= 0 ? "Level" : isClear ? "▲ Clearly ahead" : "Ahead" });
    tag.classList.toggle("good", lead > 0 && isClear);
    return cell;
  }

  function featureCell(product, place, chosen, column) {
    const [rank, mentions] = [product.ranks[column], product.mentions[column]];
    const scores = chosen.map((each) => (each.ranks[column] ? each.scores[column] : null));
    const note = rank ? `No. ${rank} · ${counted(mentions, "review")}` : mentions ? `Only ${counted(mentions, "review")}` : "Not discussed";
    const isClear = chosen.every((rival) => rival === product || !rival.ranks[column] || rival.lows[column] > product.highs[column]);
    const cell = besideCell(scores, place, note, isClear);
    fillLink(cell.querySelector("a"), cell.querySelector("a").textContent, product, column);
    cell.classList.toggle("thin", isThin(product, column));
    return cell;
  }

  function drawBeside() {
    const chosen = state.compared.flatMap((slug) => products.find((product) => product.slug === slug) ?? []);
    state.compared = chosen.map((product) => product.slug);
    const head = beside.querySelector("thead tr");
    const titles = chosen.map((product) => {
      const title = reviewdb.copyOf("beside-head");
      fillLink(title.querySelector("a"), product.name, product);
      title.querySelector("small").textContent = product.price === null ? "" : `Price ${priceText(product.price)}`;
      return title;
    });
    head.replaceChildren(head.cells[0], ...titles);
    const totals = chosen.map(scorer());
    const scores = totals.map(({ score, missing }) => (missing ? null : score));
    const note = ({ tooFew }) => (tooFew.length ? `Too few reviews on ${tooFew.join(", ")}` : "");
    totalRow.replaceChildren(totalRow.cells[0], ...totals.map((total, place) => besideCell(scores, place, note(total), false)));
    totalRow.hidden = !weighted().length;
    besideRows.forEach((row, column) => {
      row.replaceChildren(row.cells[0], ...chosen.map((product, place) => featureCell(product, place, chosen, column)));
      row.querySelector("th small").textContent = weightOf(column) ? `× ${weightOf(column)}` : "";
      row.hidden = !weightOf(column) && !chosen.some((product) => product.ranks[column]);
    });
    totalRow.after(...new Set([...weighted().map((column) => besideRows[column]), ...besideRows]));
    beside.hidden = shortcut.hidden = tray.querySelector("a").hidden = chosen.length < 2;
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
    const loading = Promise.all(data.partFiles.map(reviewdb.load));
    loading.catch(() => (status.textContent = "This page’s data is missing from the report’s folder."));
    products = (await loading).flat();
    status.textContent = "";
  }

  async function draw() {
    drawWeights();
    if (!products) await loaded();
    drawTable();
    drawBeside();
  }

  // The table as it stands, with every row that "Show more" would reach.
  async function download(event) {
    event.preventDefault();
    const name = event.target.download;
    await loaded();
    // A spreadsheet would run text that starts like a formula.
    const cell = (value) => (typeof value === "string" ? `"${value.replace(/^(\s*[=+\-@]|[\t\r])/, "'$1").replaceAll('"', '""')}"` : (value ?? ""));
    const title = (column) => `score_${data.features[column]}${weightOf(column) ? ` (weight ${weightOf(column)})` : ""}`;
    const lines = [
      ["rank", "product_id", "name", "brand", "price", "your_score", "too_few_reviews_on", ...columns.map(title)],
      ...searched(ranking()[0]).sort(inOrder).map(({ product, rank, score, tooFew }) => [
        ...[rank, product.product_id, product.name, product.brand, product.price, score, tooFew.join("; ")],
        ...columns.map((column) => product.ranks[column] && product.scores[column]),
      ]),
    ];
    const file = new Blob(["\ufeff", ...lines.map((line) => `${line.map(cell).join(",")}\n`)], { type: "text/csv" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  }

  // For "Compare with others" on a product's page. A browser may refuse storage to a page on disk.
  function lastChoices(choices) {
    try {
      return choices === undefined ? (sessionStorage.getItem(location.pathname) ?? "") : sessionStorage.setItem(location.pathname, choices);
    } catch {
      return "";
    }
  }

  function writeAddress() {
    const choices = new URLSearchParams(fields.filter((each) => valueOf(each) !== defaultOf(each)).map((each) => [each.name, valueOf(each)]));
    if (state.sort !== "rank" || state.reversed) choices.set("sort", (state.reversed ? "-" : "") + state.sort);
    if (state.shown !== STEP) choices.set("shown", state.shown);
    state.compared.forEach((slug) => choices.append("compare", slug));
    history.replaceState(history.state, "", `#${choices}`);
    lastChoices(String(choices));
  }

  async function readAddress() {
    const added = new URLSearchParams(location.hash.slice(1)).get("add");
    const choices = new URLSearchParams(added ? lastChoices() : location.hash.slice(1));
    if (added) choices.delete("search");
    fields.forEach((each) => setValue(each, choices.get(each.name) ?? defaultOf(each)));
    const sort = choices.get("sort") ?? "";
    state.reversed = sort.startsWith("-");
    state.sort = headings.find((heading) => heading.dataset.sort === sort.replace(/^-/, ""))?.dataset.sort ?? "rank";
    state.shown = Number(choices.get("shown")) || STEP;
    state.compared = [...new Set([...choices.getAll("compare"), ...(added ? [added] : [])])].slice(-MOST_COMPARED);
    if (location.hash.includes("=")) writeAddress();
    await draw();
    const tick = [...body.querySelectorAll("input")].find(({ value }) => value === added);
    if (tick) {
      tick.after(shortcut);
      tick.focus({ preventScroll: true });
      tick.scrollIntoView({ block: "center" });
    }
  }

  function change(changes = {}) {
    Object.assign(state, changes);
    writeAddress();
    return draw();
  }

  // The cells are out of the Tab order, which would otherwise have thousands of stops.
  function moveByArrow(event) {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move || event.altKey) return;
    const stops = (row) => [...(row?.querySelectorAll("input, a:not(.shortcut)") ?? [])];
    const row = event.target.closest("tr");
    const next = stops(body.rows[row.sectionRowIndex + move[0]])[stops(row).indexOf(event.target) + move[1]];
    event.preventDefault();
    next?.focus();
  }

  for (const heading of headings) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    const { sort } = heading.dataset;
    button.append(Object.assign(document.createElement("span"), { textContent: heading.textContent }));
    button.addEventListener("click", async () => {
      await change({ sort, reversed: state.sort === sort && !state.reversed });
      button.focus();
    });
    heading.replaceChildren(button);
  }
  body.querySelectorAll("td a").forEach((link) => (link.tabIndex = -1));
  form.addEventListener("input", ({ target }) => change(target.type === "range" ? { sort: "rank", reversed: false } : {}));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    fields.forEach((each) => setValue(each, defaultOf(each)));
    change({ sort: "rank", reversed: false, compared: [], shown: STEP });
  });
  more.querySelector("button").addEventListener("click", () => change({ shown: body.rows.length + 2 * STEP }));
  body.addEventListener("keydown", moveByArrow);
  body.addEventListener("change", async ({ target }) => {
    state.compared = target.checked ? [...state.compared, target.value] : state.compared.filter((slug) => slug !== target.value);
    writeAddress();
    await loaded();
    // One Tab from the tick.
    target.after(shortcut);
    drawBeside();
  });
  tray.querySelector("button").addEventListener("click", () => change({ compared: [] }));
  section.querySelector(".download").addEventListener("click", download);
  // A jump within the page must leave the choices in the address.
  document.addEventListener("click", (event) => {
    const target = document.getElementById(event.target.closest("a[href^='#']")?.hash.slice(1));
    if (!target) return;
    event.preventDefault();
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  });
  addEventListener("hashchange", () => location.hash.includes("=") && readAddress());
  // The browser would restore the place before the rows are drawn, and knows nothing of the place within the frame.
  document.addEventListener("click", () => reviewdb.keep({ place: [scrollY, frame.scrollLeft, frame.scrollTop] }), true);

  if (matchMedia("(max-width: 40rem)").matches) form.querySelector("details").open = history.state?.["fold-0"] ?? false;
  if (products || location.hash.includes("=")) {
    const place = performance.getEntriesByType("navigation")[0]?.type === "back_forward" && history.state?.place;
    readAddress().then(() => {
      if (!place) return;
      scrollTo(0, place[0]);
      frame.scrollTo(place[1], place[2]);
    });
  } else more.hidden = false;
});
