// What the page says in words: the side panel, the legend and the tooltip. The user's text only
// ever goes into text nodes.

const EVENTS_LISTED = 40;
const RANKS_LISTED = 128;
/** How near the pointer must be to an arrow, in pixels. */
const REACH = 3;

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
 * @param {string[]} cells
 */
const tableRow = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));

// ---- The moment at the cursor ----

/**
 * @param {Span} span
 * @param {number} time
 */
function spanEvent(span, time) {
  const [starts, ends] = [span.start === time, span.end === time && !span.unfinished];
  const place = span.place === "" ? "" : ` (${span.place})`;
  if (isWork(span) || !(starts || ends)) return [];
  const verb = starts === ends ? "" : ` ${starts ? "begins" : "ends"}`;
  return [`rank ${span.rank}${verb}: ${span.label}${place}`];
}

/**
 * @param {Trace} trace
 * @param {number} time
 */
function eventsAt(trace, time) {
  const spans = trace.lanes.flatMap((lane) =>
    lane.spans.filter((span) => span.start === time || span.end === time),
  );
  return [
    ...trace.marks.filter((mark) => mark.time === time).map((mark) => mark.text),
    ...trace.flights
      .filter((flight) => flight.arrived === time)
      .map(({ source, target, kind }) => `rank ${target}: ${kind.label} arrives from ${source}`),
    ...spans
      .sort((a, b) => a.rank - b.rank || a.start - b.start || a.end - b.end)
      .flatMap((span) => spanEvent(span, time)),
    ...trace.flights
      .filter((flight) => flight.sent === time)
      .map(({ source, target, kind }) => `rank ${source}: ${kind.label} leaves for ${target}`),
  ];
}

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

/** @param {View} view */
function showMoment(view) {
  const { trace, cursor } = view;
  const events = eventsAt(trace, cursor);
  if (events.length > EVENTS_LISTED)
    events.splice(EVENTS_LISTED, Infinity, `and ${events.length - EVENTS_LISTED} more`);
  find("#moment").textContent = `At ${formatTime(cursor, 1)}`;
  find("#events").replaceChildren(...events.map((event) => element("li", event)));
}

/** @param {View} view */
function showStates(view) {
  const epochs = ["access", "exposure", "locks"].filter((track) => view.tracks.has(track));
  const tracks = ["program", ...(epochs.length > 0 ? epochs : ["collective"])];
  const lanes =
    view.trace.lanes.length <= RANKS_LISTED
      ? view.trace.lanes
      : view
          .visibleLanes()
          .slice(0, RANKS_LISTED)
          .map((lane) => view.trace.lanes[lane]);
  find("#states").replaceChildren(
    tableRow("th", ["rank", ...tracks]),
    ...lanes.map((lane) =>
      tableRow("td", [String(lane.rank), ...stateOf(lane, tracks, view.cursor)]),
    ),
  );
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
 * @param {Trace} trace
 * @param {(mark: Mark) => void} visit
 */
function showFindings(trace, visit) {
  const firsts = trace.marks.filter((mark) => !mark.isRepeat);
  find("#findings").hidden = firsts.length === 0;
  find("#findings ul").replaceChildren(
    ...firsts.map((mark) => {
      const button = element("button", mark.isNote ? mark.text : `${mark.number}. ${mark.text}`);
      button.classList.toggle("note", mark.isNote);
      button.addEventListener("click", () => visit(mark));
      return element("li", button);
    }),
  );
}

/**
 * @param {string} name
 * @param {(pen: Pen) => void} paint on 24 by 12 pixels
 */
function legendEntry(name, paint) {
  const sample = Object.assign(document.createElement("canvas"), { width: 48, height: 24 });
  const pen = /** @type {Pen} */ (sample.getContext("2d"));
  pen.scale(2, 2);
  paint(pen);
  return element("li", sample, name);
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {boolean} [upright]
 */
const barEntry = (name, colour, upright = false) =>
  legendEntry(name, (pen) => {
    pen.fillStyle = colour;
    if (upright) pen.fillRect(20, 0, 1.5, 12);
    else pen.fillRect(0, 4, 24, 4);
  });

/** @param {View} view */
function showLegend(view) {
  const { trace } = view;
  const used = new Set();
  for (const lane of trace.lanes)
    for (const { kind, start, end } of lane.spans)
      if (end > start && !(view.fitsRanks && view.tracks.has(kind.track))) used.add(kind);
  const flightKinds = view.showsPackets ? trace.flightKinds : [];
  const waits = view.showsPackets && trace.flights.some((flight) => flight.waited > 0);
  find("#legend").replaceChildren(
    ...trace.spanKinds
      .filter((kind) => used.has(kind))
      .map((kind) =>
        legendEntry(kind.legend, (pen) =>
          paintSpan(pen, { x: 0, y: 0, width: 24, height: 12 }, kind),
        ),
      ),
    ...flightKinds.map((kind) =>
      legendEntry(kind.label, (pen) =>
        paintArrow(
          pen,
          [
            { x: 0, y: 6 },
            { x: 23, y: 6 },
          ],
          kind,
        ),
      ),
    ),
    ...(waits ? [barEntry("packet waiting for progress", trace.colours.wait)] : []),
    ...(view.showsPath ? [barEntry("critical path", trace.colours.path)] : []),
    ...(trace.showsFailure ? [barEntry("the run ends", trace.colours.finding, true)] : []),
  );
}

// ---- The tooltip ----

/**
 * @param {Point} point
 * @param {[Point, Point]} line
 */
function distanceToLine(point, [from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(point.x - from.x - share * dx, point.y - from.y - share * dy);
}

/**
 * @param {number} start
 * @param {number} end
 */
function describeInterval(start, end) {
  const resolution = (end - start) / 1000;
  if (start === end) return `at ${formatTime(start)}`;
  const [from, to] = [start, end].map((time) => formatTime(time, resolution));
  return `${from} to ${to} (${formatTime(end - start)})`;
}

/** @param {Span} span */
const describeSpan = (span) => [
  span.label,
  `rank ${span.rank}${span.kind.track === "program" ? "" : `, ${span.kind.legend}`}`,
  span.unfinished
    ? `from ${formatTime(span.start)}, never finished`
    : describeInterval(span.start, span.end),
  span.bytes > 0 ? `${span.bytes} bytes` : "",
  span.place,
  span.code,
];

/** @param {Flight} flight */
const describeFlight = (flight) => [
  flight.kind.label,
  `rank ${flight.source} to rank ${flight.target}, ${flight.bytes} bytes on the wire`,
  describeInterval(flight.sent, flight.arrived),
  flight.waited > 0 ? `then lay ${formatTime(flight.waited)} waiting for progress` : "",
];

/**
 * A call with the work in it, and any calls too short to point at on their own.
 * @param {View} view
 * @param {Point} point
 */
function describeSpansAt(view, point) {
  const lane = view.laneAt(point.y);
  const spans = (view.trace.lanes[lane]?.spans ?? []).filter((span) => {
    const box = view.spanBox(lane, span);
    const slack = box !== undefined && box.width < REACH ? REACH : 0;
    return (
      box !== undefined &&
      point.y >= box.y &&
      point.y < box.y + box.height &&
      point.x >= box.x - slack &&
      point.x <= box.x + box.width + slack
    );
  });
  const work = spans.find((span) => span.kind.track === "MPI work");
  const [shortest, ...others] = spans
    .filter((span) => span.kind.track !== "MPI work")
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  if (shortest === undefined) return work === undefined ? [] : describeSpan(work);
  return [
    ...describeSpan(shortest),
    work === undefined ? "" : `at work here: ${work.label}`,
    ...others.slice(0, 6).map((span) => `also ${span.label} ${span.place}`),
  ];
}

/**
 * The tooltip's text; empty where there is nothing.
 * @param {View} view
 * @param {Flight[]} flights those that are drawn
 * @param {Point} point
 */
function describePoint(view, flights, point) {
  const marks = view.trace.marks.filter((mark) => {
    const centre = view.markCentre(mark);
    return (
      centre !== undefined && Math.hypot(centre.x - point.x, centre.y - point.y) <= MARK_RADIUS
    );
  });
  const flight = flights.find((candidate) => {
    const [from, to] = view.arrow(candidate);
    const served = { x: view.x(candidate.arrived + candidate.waited), y: to.y };
    return (
      Math.min(distanceToLine(point, [from, to]), distanceToLine(point, [to, served])) <= REACH
    );
  });
  const lines =
    marks.length > 0
      ? marks.slice(0, 4).map((mark) => mark.text)
      : flight !== undefined
        ? describeFlight(flight)
        : describeSpansAt(view, point);

  const time = view.timeAt(point.x);
  const rank = view.trace.lanes[view.laneAt(point.y)]?.rank;
  const stretch = view.trace.path.find((s) => s.rank === rank && s.start <= time && time < s.end);
  if (view.showsPath && stretch !== undefined && lines.length > 0)
    lines.push(`on the critical path: ${stretch.what}, ${formatTime(stretch.end - stretch.start)}`);
  return lines.filter((line) => line !== "").join("\n");
}
