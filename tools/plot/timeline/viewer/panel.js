// The side panel. The user's text only ever goes into text nodes.

const EVENTS_LISTED = 24;
const RANKS_LISTED = 128;

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {"td" | "th"} tag
 * @param {(string | Node)[]} cells
 */
const tableRow = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));

// ---- The moment at the cursor ----

/**
 * What each of the tracks holds just after the time.
 * @param {Lane} lane
 * @param {string[]} tracks
 * @param {number} time
 */
function stateOf(lane, tracks, time) {
  const open = lane.spans.filter((span) => span.start <= time && time < span.end);
  return tracks.map(
    (track) =>
      open
        .filter((span) => span.kind.track === track)
        .map((span) => span.label)
        .join("; ") || "–",
  );
}

/**
 * @param {View} view
 * @param {Happening[]} happenings those at the cursor
 */
function showMoment(view, happenings) {
  const onScreen = new Set(view.visibleLanes().map((lane) => view.trace.lanes[lane].rank));
  const choices = [
    happenings,
    happenings.filter(({ rank }) => onScreen.has(rank)),
    happenings.filter(({ rank }) => rank === view.rank).slice(0, EVENTS_LISTED),
  ];
  const lines = (choices.find(({ length }) => length <= EVENTS_LISTED) ?? []).map(
    ({ text }) => text,
  );
  if (lines.length < happenings.length)
    lines.push(`and ${happenings.length - lines.length} more; ↑ and ↓ show other ranks'`);
  find("#moment").textContent = `At ${formatTime(view.cursor, 1)}`;
  find("#events").replaceChildren(...lines.map((line) => element("li", line)));
}

/** @param {View} view */
function showDetails(view) {
  const details = find("#details");
  const text = describeItems(view, view.selected === undefined ? [] : [view.selected]);
  if (details.textContent !== text) details.textContent = text;
  details.hidden = text === "";
}

/**
 * Of very many ranks, those from just before the current one.
 * @param {View} view
 */
function showStates(view) {
  const all = view.trace.lanes;
  const epochs = ["access", "exposure", "locks"].filter((track) => view.tracks.has(track));
  const tracks = ["program", ...(epochs.length > 0 ? epochs : ["collective"])];
  const visible = view.visibleLanes();
  const anchor = visible.includes(view.lane) ? view.lane : (visible[0] ?? 0);
  const first = all.length <= RANKS_LISTED ? 0 : Math.max(0, anchor - 2);
  const lanes = all.slice(first, first + RANKS_LISTED);
  const rows = lanes.map((lane) => {
    const row = tableRow("td", [String(lane.rank), ...stateOf(lane, tracks, view.cursor)]);
    row.classList.toggle("current", lane.rank === view.rank);
    return row;
  });
  find("#states").replaceChildren(tableRow("th", ["rank", ...tracks]), ...rows);
  find("#states-note").textContent =
    lanes.length < all.length
      ? `Ranks ${lanes[0].rank} to ${lanes[lanes.length - 1].rank} of ${all.length}: scroll or go to a rank for others.`
      : "";
}

// ---- What stays the same ----

/** @param {Trace} trace */
function showParts(trace) {
  const length = trace.parts.reduce((sum, part) => sum + part.time, 0) || 1;
  find("#parts table").replaceChildren(
    ...trace.parts.map(({ name, time }) =>
      tableRow("td", [name, formatTime(time), `${((100 * time) / length).toFixed(1)}%`]),
    ),
  );
}

/**
 * @param {string} text
 * @param {() => void} action
 */
function button(text, action) {
  const made = element("button", text);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {Trace} trace
 * @param {(mark: Mark) => void} visit
 */
function showMarks(trace, visit) {
  /** @param {Mark} mark */
  function entry(mark) {
    const item = element(
      "li",
      button(mark.isNote ? mark.text : `${mark.number}. ${mark.text}`, () => visit(mark)),
    );
    item.classList.toggle("note", mark.isNote);
    if (mark.code !== "") item.append(element("code", mark.code));
    if (!isShown(trace, mark)) item.append(element("p", describeMoment(trace, mark)));
    if (mark.remedy !== "") item.append(element("p", `To mend it: ${mark.remedy}`));
    return item;
  }
  for (const list of ["#findings", "#choices"]) {
    const marks = trace.marks.filter(
      (mark) => !mark.isRepeat && mark.isChoice === (list === "#choices"),
    );
    find(list).hidden = marks.length === 0;
    find(`${list} ul`).replaceChildren(...marks.map(entry));
  }
}

/**
 * @param {Trace} trace
 * @param {(site: Site) => void} choose
 */
function showProfile(trace, choose) {
  find("#profile").hidden = trace.sites.length === 0;
  find("#profile table").replaceChildren(
    tableRow("th", ["call site", "calls", "time", "waiting", "for rank"]),
    ...trace.sites.map((site) =>
      tableRow("td", [
        button(`${site.call} ${site.place.replace(/.*\//, "")}`, () => choose(site)),
        String(site.calls),
        formatTime(site.time),
        formatTime(site.wait),
        site.waitedFor < 0 ? "" : String(site.waitedFor),
      ]),
    ),
  );
}

/** @param {View} view */
function showChosenSite({ trace, site }) {
  document
    .querySelectorAll("#profile button")
    .forEach((each, index) =>
      each.setAttribute("aria-pressed", String(trace.sites[index] === site)),
    );
}
