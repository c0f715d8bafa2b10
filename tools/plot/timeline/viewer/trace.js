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
 * @property {{rank: number, spans: number[][]}[]} lanes
 * @property {number[][]} flights
 * @property {number[][]} marks
 * @property {number[][]} parts
 * @property {number[][]} path
 */

/** @typedef {ReturnType<typeof readTrace>} Trace */
/** @typedef {Trace["lanes"][0]} Lane */
/** @typedef {Lane["spans"][0]} Span */
/** @typedef {Trace["flights"][0]} Flight */
/** @typedef {Trace["marks"][0]} Mark */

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
  const lanes = packed.lanes.map(({ rank, spans }) => ({
    rank,
    spans: spans.map(([start, length, kind, row, label, place, code, bytes, unfinished]) => ({
      rank,
      start,
      row,
      bytes,
      end: unfinished ? packed.horizon : start + length,
      kind: spanKinds[kind],
      label: text(label),
      place: text(place),
      code: text(code),
      unfinished: unfinished !== 0,
    })),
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
      sent,
      waited,
      source,
      target,
      bytes,
      arrived: sent + length,
      kind: flightKinds[kind],
    })),
    marks: packed.marks.map(([time, rank, number, isNote, isRepeat, rule, place, words]) => ({
      time,
      rank,
      number,
      isNote: isNote !== 0,
      isRepeat: isRepeat !== 0,
      text: [place >= 0 && `${text(place)}:`, text(words), !isNote && `[${text(rule)}]`]
        .filter(Boolean)
        .join(" "),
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
 * The times at which something begins, ends, leaves, arrives or is found, in order.
 * @param {Trace} trace
 */
function momentsOf(trace) {
  const moments = new Set([trace.from, ...trace.marks.map((mark) => mark.time)]);
  for (const lane of trace.lanes)
    for (const span of lane.spans) if (!isWork(span)) moments.add(span.start).add(span.end);
  for (const flight of trace.flights) moments.add(flight.sent).add(flight.arrived);
  return Float64Array.from(moments)
    .filter((time) => time >= trace.from && time <= trace.to)
    .sort();
}
