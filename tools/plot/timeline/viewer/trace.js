// The trace that html.c puts in the page. Times are in picoseconds.

/**
 * Each record is a row of numbers, in the order in which readTrace names them. Text is an index
 * into `texts`, or -1.
 * @typedef {object} PackedTrace
 * @property {string} title
 * @property {number} from
 * @property {number} to
 * @property {number} horizon where the axis ends
 * @property {number} showsFailure whether the run failed at `to`
 * @property {string[]} notes
 * @property {string[]} tracks
 * @property {string[]} texts
 * @property {{wait: number, path: number, finding: number}} colours
 * @property {number[][]} spanKinds
 * @property {number[][]} flightKinds
 * @property {{rank: number, seat: number, spans: number[][]}[]} lanes
 * @property {number[][]} flights
 * @property {number[][]} marks
 * @property {number[][]} choices
 * @property {number[][]} sites
 * @property {number[][]} parts
 * @property {number[][]} path
 */

/** @typedef {ReturnType<typeof readTrace>} Trace */
/** @typedef {Trace["lanes"][0]} Lane */
/** @typedef {Lane["spans"][0]} Span */
/** @typedef {Trace["flights"][0]} Flight */
/** @typedef {Trace["marks"][0]} Mark */
/** @typedef {Trace["sites"][0]} Site */
/** @typedef {Span | Flight | Mark} Item */

/** @param {number} colour */
const cssColour = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {number} colour */
const isDark = (colour) =>
  0.3 * (colour >> 16) + 0.59 * ((colour >> 8) & 255) + 0.11 * (colour & 255) < 128;

/** @param {PackedTrace} packed */
function readTrace(packed) {
  /** @param {number} index */
  const text = (index) => packed.texts[index] ?? "";
  const spanKinds = packed.spanKinds.map(([legend, track, colour, hatched]) => ({
    legend: text(legend),
    track: packed.tracks[track],
    colour: cssColour(colour),
    ink: isDark(colour) ? "#fff" : "#1a1a1a",
    hatched: hatched !== 0,
  }));
  const flightKinds = packed.flightKinds.map(([label, isControl, colour]) => ({
    label: `${text(label)} (${isControl ? "control" : "data"})`,
    isControl: isControl !== 0,
    colour: cssColour(colour),
  }));
  /**
   * @param {number} rank
   * @param {number[]} fields
   */
  function readSpan(rank, fields) {
    const [start, length, kind, row, label, place, code, bytes, unfinished, opened, lasted] =
      fields;
    return {
      is: /** @type {const} */ ("span"),
      rank,
      start,
      row,
      bytes,
      opened,
      closed: opened + lasted,
      end: unfinished ? Math.max(start + length, packed.horizon) : start + length,
      kind: spanKinds[kind],
      label: text(label),
      place: text(place),
      code: text(code),
      unfinished: unfinished !== 0,
    };
  }
  /** @param {number[]} fields */
  const readMark = ([time, rank, number, isNote, isRepeat, rule, place, words, code, remedy]) => ({
    is: /** @type {const} */ ("mark"),
    time,
    rank,
    number,
    isNote: isNote !== 0,
    isRepeat: isRepeat !== 0,
    isChoice: rule < 0,
    text: [place >= 0 && `${text(place)}:`, text(words), !isNote && rule >= 0 && `[${text(rule)}]`]
      .filter(Boolean)
      .join(" "),
    code: text(code),
    remedy: text(remedy),
  });
  const lanes = packed.lanes.map(({ rank, seat, spans }) => ({
    rank,
    seat: text(seat),
    spans: spans.map((fields) => readSpan(rank, fields)),
  }));

  return {
    title: packed.title,
    from: packed.from,
    to: packed.to,
    horizon: packed.horizon,
    showsFailure: packed.showsFailure !== 0,
    notes: packed.notes,
    tracks: packed.tracks,
    colours: {
      wait: cssColour(packed.colours.wait),
      path: cssColour(packed.colours.path),
      finding: cssColour(packed.colours.finding),
    },
    spanKinds,
    flightKinds,
    lanes,
    laneOfRank: new Map(lanes.map((lane, index) => [lane.rank, index])),
    flights: packed.flights.map(([sent, length, waited, source, target, kind, bytes]) => ({
      is: /** @type {const} */ ("flight"),
      sent,
      waited,
      source,
      target,
      bytes,
      arrived: sent + length,
      kind: flightKinds[kind],
    })),
    marks: [...packed.marks, ...packed.choices].map(readMark),
    sites: packed.sites.map(([call, place, calls, time, wait, waitedFor]) => ({
      call: text(call),
      place: text(place),
      calls,
      time,
      wait,
      waitedFor,
    })),
    parts: packed.parts.map(([name, time]) => ({ name: text(name), time })),
    path: packed.path.map(([start, end, rank, target, what]) => ({
      start,
      end,
      rank,
      target,
      what: text(what),
    })),
  };
}

/**
 * @param {number} time
 * @param {number} [resolution] the least difference that must show; else four digits do
 */
function formatTime(time, resolution = time / 1000) {
  const units = ["ns", "µs", "ms", "s"];
  const index = Math.max(0, Math.min(3, Math.floor(Math.log10(time || 1) / 3) - 1));
  const unit = 1000 ** (index + 1);
  const decimals = Math.max(0, Math.ceil(Math.log10(unit / Math.max(resolution, 1))));
  return time === 0 ? "0" : `${Number((time / unit).toFixed(decimals))} ${units[index]}`;
}

/** @param {Span} span */
const isWork = (span) => ["MPI work", "thread", "NIC"].includes(span.kind.track);

/**
 * @param {Span} span
 * @param {Site | undefined} site
 */
const isFromSite = (span, site) =>
  span.kind.track === "program" &&
  span.place === site?.place &&
  span.label.split(" ")[0] === site.call;

/**
 * @param {Trace} trace
 * @param {Mark} mark
 */
const isShown = (trace, mark) =>
  mark.time >= trace.from && mark.time <= trace.to && trace.laneOfRank.has(mark.rank);

/**
 * The times at which something begins, ends, leaves, arrives or is found, in order.
 * @param {Trace} trace
 * @param {number} [rank] only at this one
 */
function momentsOf(trace, rank) {
  /** @param {number} at */
  const counts = (at) => (rank === undefined ? trace.laneOfRank.has(at) : at === rank);
  const moments = new Set([trace.from]);
  for (const mark of trace.marks) if (counts(mark.rank)) moments.add(mark.time);
  for (const lane of trace.lanes.filter((each) => counts(each.rank)))
    for (const span of lane.spans) if (!isWork(span)) moments.add(span.start).add(span.end);
  for (const flight of trace.flights) {
    if (counts(flight.source)) moments.add(flight.sent);
    if (counts(flight.target)) moments.add(flight.arrived);
  }
  return Float64Array.from(moments)
    .filter((time) => time >= trace.from && time <= trace.to)
    .sort();
}

/** @typedef {{order: number, rank: number, item: Item, text: string}} Happening */

/**
 * @param {Span} span
 * @param {number} time
 * @returns {Happening[]}
 */
function spanHappenings(span, time) {
  const [starts, ends] = [span.start === time, span.end === time && !span.unfinished];
  if (isWork(span) || !(starts || ends)) return [];
  const place = span.place === "" ? "" : ` (${span.place})`;
  const verb = starts === ends ? "" : ` ${starts ? "begins" : "ends"}`;
  // One event can end one span and begin the next.
  const order = starts ? span.opened + 0.5 : span.closed;
  return [
    { order, rank: span.rank, item: span, text: `rank ${span.rank}${verb}: ${span.label}${place}` },
  ];
}

/**
 * All that happens at the time, each cause before its effects.
 * @param {Trace} trace
 * @param {number} time
 */
function happeningsAt(trace, time) {
  const last = Number.MAX_SAFE_INTEGER;
  const all = trace.lanes.flatMap((lane) =>
    lane.spans
      .filter((span) => span.start === time || span.end === time)
      .flatMap((span) => spanHappenings(span, time)),
  );
  for (const item of trace.flights) {
    const { source, target, kind } = item;
    if (item.sent === time)
      all.push({
        order: last - 2,
        rank: source,
        item,
        text: `rank ${source}: ${kind.label} leaves for ${target}`,
      });
    if (item.arrived === time) {
      const order = item.sent === time ? last - 1 : 0;
      all.push({
        order,
        rank: target,
        item,
        text: `rank ${target}: ${kind.label} arrives from ${source}`,
      });
    }
  }
  for (const item of trace.marks)
    if (item.time === time) all.push({ order: last, rank: item.rank, item, text: item.text });
  return all.filter(({ rank }) => trace.laneOfRank.has(rank)).sort((a, b) => a.order - b.order);
}
