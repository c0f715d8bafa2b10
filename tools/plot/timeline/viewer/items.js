// Finding the span, packet or finding at a point or at the cursor, and saying what it is.

/** How near the pointer must be to an arrow, in pixels. */
const REACH = 3;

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

/**
 * @param {Trace} trace
 * @param {number} start
 * @param {number} end
 */
function describeCut(trace, start, end) {
  const sides = [start < trace.from && "begins before", end > trace.to && "goes on after"].filter(
    Boolean,
  );
  return sides.length > 0 ? `${sides.join(" and ")} the part shown` : "";
}

/**
 * @param {Trace} trace
 * @param {Span | Flight} item
 */
function describePathShare(trace, item) {
  if (item.is === "flight") {
    const { source, target, sent, arrived } = item;
    const isOn = trace.path.some(
      (part) =>
        part.rank === source &&
        part.target === target &&
        part.start >= sent &&
        part.end === arrived,
    );
    return isOn ? "on the critical path" : "";
  }
  if (item.kind.track !== "program" && !isWork(item)) return "";
  const time = trace.path
    .filter((part) => part.rank === item.rank && part.target === item.rank)
    .reduce(
      (sum, part) =>
        sum + Math.max(0, Math.min(part.end, item.end) - Math.max(part.start, item.start)),
      0,
    );
  return time > 0 ? `on the critical path for ${formatTime(time)}` : "";
}

/**
 * @param {Trace} trace
 * @param {number} rank
 */
function describeRank(trace, rank) {
  const seat = trace.lanes[trace.laneOfRank.get(rank) ?? -1]?.seat;
  return seat ? `rank ${rank} (${seat})` : `rank ${rank}`;
}

/**
 * @param {Trace} trace
 * @param {Span} span
 */
const describeSpan = (trace, span) => [
  span.label,
  `${describeRank(trace, span.rank)}${span.kind.track === "program" ? "" : `, ${span.kind.legend}`}`,
  span.unfinished
    ? `from ${formatTime(span.start)}, never finished`
    : describeInterval(span.start, span.end),
  describeCut(trace, span.start, span.unfinished ? span.start : span.end),
  span.bytes > 0 ? `${span.bytes} bytes` : "",
  span.place,
  span.code,
];

/**
 * @param {Trace} trace
 * @param {Flight} flight
 */
const describeFlight = (trace, flight) => [
  flight.kind.label,
  `${describeRank(trace, flight.source)} to ${describeRank(trace, flight.target)}`,
  `${flight.bytes} bytes on the wire`,
  describeInterval(flight.sent, flight.arrived),
  describeCut(trace, flight.sent, flight.arrived),
  flight.waited > 0 ? `then lay ${formatTime(flight.waited)} waiting for progress` : "",
];

/**
 * @param {Trace} trace
 * @param {Mark} mark
 */
const describeMoment = (trace, mark) =>
  `at ${formatTime(mark.time)}${isShown(trace, mark) ? "" : ", outside the part shown"}`;

/**
 * @param {View} view
 * @param {Item[]} items the first in full, the others by name
 */
function describeItems({ trace, showsPath }, [item, ...others]) {
  if (item === undefined) return "";
  const lines =
    item.is === "mark"
      ? [
          item.text,
          describeMoment(trace, item),
          item.code,
          item.remedy && `To mend it: ${item.remedy}`,
        ]
      : [
          ...(item.is === "span" ? describeSpan(trace, item) : describeFlight(trace, item)),
          showsPath ? describePathShare(trace, item) : "",
        ];
  for (const other of others.slice(0, 6))
    if (other.is === "span")
      lines.push(
        isWork(other) ? `at work here: ${other.label}` : `also ${other.label} ${other.place}`,
      );
  return lines.filter((line) => line !== "").join("\n");
}

/**
 * The shortest first, since it is the hardest to point at, and the work in a call last.
 * @param {View} view
 * @param {Point} point
 */
function spansAt(view, point) {
  const lane = view.laneAt(point.y);
  /** @param {Span} span */
  const length = (span) =>
    span.kind.track === "MPI work" ? Number.MAX_VALUE : span.end - span.start;
  return (view.trace.lanes[lane]?.spans ?? [])
    .filter((span) => {
      const box = view.spanBox(lane, span);
      if (box === undefined || point.y < box.y || point.y >= box.y + box.height) return false;
      const slack = box.width < REACH ? REACH : 0;
      return point.x >= box.x - slack && point.x <= box.x + box.width + slack;
    })
    .sort((a, b) => length(a) - length(b));
}

/**
 * @param {View} view
 * @param {Flight[]} flights
 * @param {Point} point
 */
function nearestFlight(view, flights, point) {
  /** @type {Flight | undefined} */
  let nearest;
  let least = REACH;
  for (const flight of flights) {
    const [from, to] = view.arrow(flight);
    const served = { x: view.x(flight.arrived + flight.waited), y: to.y };
    const distance = Math.min(
      distanceToLine(point, [from, to]),
      distanceToLine(point, [to, served]),
    );
    if (distance < least) [nearest, least] = [flight, distance];
  }
  return nearest;
}

/**
 * What is drawn on top at the point.
 * @param {View} view
 * @param {Flight[]} flights those that are drawn
 * @param {Point} point
 * @returns {Item[]}
 */
function itemsAtPoint(view, flights, point) {
  if (point.y < AXIS_HEIGHT || point.x < LABEL_WIDTH - MARK_RADIUS) return [];
  const placed = view
    .placedMarks()
    .find(({ centre }) => Math.hypot(centre.x - point.x, centre.y - point.y) <= MARK_RADIUS);
  if (placed !== undefined) return [placed.mark];

  const spans = spansAt(view, point);
  const rank = view.isCompact ? undefined : spans[0]?.rank;
  const onTop = flights.filter(
    ({ source, target }) => rank === undefined || source === rank || target === rank,
  );
  const flight = nearestFlight(view, onTop, point);
  return flight !== undefined ? [flight] : spans;
}

/**
 * All that the current rank has to do with at the cursor.
 * @param {View} view
 * @returns {Item[]}
 */
function itemsAtCursor({ trace, lane, rank, cursor }) {
  return [
    ...trace.marks.filter((mark) => mark.rank === rank && mark.time === cursor),
    ...trace.lanes[lane].spans.filter(({ start, end }) => start <= cursor && cursor <= end),
    ...trace.flights.filter(
      ({ source, target, sent, arrived, waited }) =>
        (source === rank || target === rank) && sent <= cursor && cursor <= arrived + waited,
    ),
  ];
}
