// Which part of the trace is on the screen, and where. Lengths are in CSS pixels.

const LABEL_WIDTH = 84;
const RIGHT_MARGIN = 24;
const AXIS_HEIGHT = 26;
const PROGRAM_ROW = 22;
const OTHER_ROW = 15;
const LANE_GAP = 12;
/** Where few lanes leave room, the gaps grow by up to this, which makes the arrows longer. */
const SPARE_GAP = 40;
const ROW_LIMIT = 8;
/** In picoseconds. */
const NARROWEST_VIEW = 100;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */

class View {
  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.from = trace.from;
    this.to = trace.horizon;
    this.scroll = 0;
    this.width = 1;
    this.height = 1;
    /** Squeezes in every rank, and shows only its program's row. */
    this.fitsRanks = false;
    this.showsPath = false;
    this.showsPackets = true;
    /** The moment that the panel describes. */
    this.cursor = trace.from;

    /** @type {Map<string, {offset: number, rows: number}>} */
    this.tracks = new Map();
    this.fullPitch = this.stackTracks() + LANE_GAP / 2;
  }

  /** Returns where the last one ends. */
  stackTracks() {
    /** @type {Map<string, number>} */
    const needed = new Map();
    for (const lane of this.trace.lanes)
      for (const { kind, row } of lane.spans)
        needed.set(kind.track, Math.max(needed.get(kind.track) ?? 0, row + 1));

    let offset = LANE_GAP / 2 + PROGRAM_ROW;
    for (const track of this.trace.tracks.slice(2)) {
      const rows = Math.min(needed.get(track) ?? 0, ROW_LIMIT);
      if (rows > 0) this.tracks.set(track, { offset, rows });
      offset += rows * OTHER_ROW;
    }
    this.cutsRows = Math.max(...needed.values()) > ROW_LIMIT;
    return offset;
  }

  get plotWidth() {
    return Math.max(1, this.width - LABEL_WIDTH - RIGHT_MARGIN);
  }

  /** From one lane to the next. */
  get pitch() {
    const fitting = (this.height - AXIS_HEIGHT) / this.trace.lanes.length;
    if (this.fitsRanks) return Math.min(PROGRAM_ROW + LANE_GAP, fitting);
    return Math.max(this.fullPitch, Math.min(this.fullPitch + SPARE_GAP, Math.floor(fitting)));
  }

  /** @param {number} time */
  x(time) {
    return LABEL_WIDTH + (this.plotWidth * (time - this.from)) / (this.to - this.from);
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + ((x - LABEL_WIDTH) * (this.to - this.from)) / this.plotWidth;
  }

  /** @param {number} lane */
  laneTop(lane) {
    return AXIS_HEIGHT + lane * this.pitch - this.scroll;
  }

  /** @param {number} y */
  laneAt(y) {
    return Math.floor((y - AXIS_HEIGHT + this.scroll) / this.pitch);
  }

  /** The indices of the lanes on the screen. */
  visibleLanes() {
    const first = Math.max(0, this.laneAt(AXIS_HEIGHT));
    const end = Math.min(this.trace.lanes.length, this.laneAt(this.height) + 1);
    return Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
  }

  /** @param {number} lane */
  programRow(lane) {
    const share = this.pitch < 4 ? 1 : PROGRAM_ROW / (PROGRAM_ROW + LANE_GAP);
    const height = this.fitsRanks ? this.pitch * share : PROGRAM_ROW;
    const gap = this.fitsRanks ? this.pitch - height : LANE_GAP;
    const y = this.laneTop(lane) + gap / 2;
    // Thinner rows would let the white through and look pale.
    return height < 1 ? { y: Math.floor(y), height: 1 } : { y, height };
  }

  /**
   * Cut to the screen.
   * @param {number} lane
   * @param {Span} span
   * @returns {Box | undefined}
   */
  spanBox(lane, span) {
    if (span.end < this.from || span.start > this.to) return undefined;
    const x = this.x(Math.max(span.start, this.from));
    const width = this.x(Math.min(span.end, this.to)) - x;
    const track = this.tracks.get(span.kind.track);
    if (track === undefined) return { x, width, ...this.programRow(lane) };
    if (this.fitsRanks || span.row >= track.rows) return undefined;
    return {
      x,
      width,
      y: this.laneTop(lane) + track.offset + span.row * OTHER_ROW,
      height: OTHER_ROW,
    };
  }

  /**
   * The edge of a rank's row that faces another; for a rank with no lane, just outside the other's.
   * @param {number} rank
   * @param {number} other
   * @returns {number}
   */
  edge(rank, other) {
    const lane = this.trace.laneOfRank.get(rank);
    if (lane === undefined) return this.edge(other, rank) + (rank > other ? 9 : -9);
    const { y, height } = this.programRow(lane);
    return other > rank ? y + height : y;
  }

  /**
   * @param {Flight} flight
   * @returns {[Point, Point]}
   */
  arrow({ sent, arrived, source, target }) {
    return [
      { x: this.x(sent), y: this.edge(source, target) - (source === target ? 6 : 0) },
      { x: this.x(arrived), y: this.edge(target, source) },
    ];
  }

  /** @param {Mark} mark */
  markCentre(mark) {
    const lane = this.trace.laneOfRank.get(mark.rank);
    if (lane === undefined) return undefined;
    const { y, height } = this.programRow(lane);
    return { x: this.x(mark.time), y: y + height / 2 };
  }

  visibleFlights() {
    if (!this.showsPackets) return [];
    return this.trace.flights.filter((flight) => {
      if (flight.sent > this.to || flight.arrived + flight.waited < this.from) return false;
      const [from, to] = this.arrow(flight);
      return Math.max(from.y, to.y) >= AXIS_HEIGHT && Math.min(from.y, to.y) <= this.height;
    });
  }

  /**
   * Stays within the trace.
   * @param {number} from
   * @param {number} length
   */
  show(from, length) {
    length = Math.min(length, this.trace.horizon - this.trace.from);
    this.from = Math.max(this.trace.from, Math.min(from, this.trace.horizon - length));
    this.to = this.from + length;
  }

  /**
   * @param {number} factor above 1 magnifies
   * @param {number} fixed the time that stays where it is
   */
  zoom(factor, fixed) {
    const before = this.to - this.from;
    const length = Math.max(before / factor, NARROWEST_VIEW, this.to * 1e-12);
    this.show(fixed - ((fixed - this.from) * length) / before, length);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const overflow = this.pitch * this.trace.lanes.length - (this.height - AXIS_HEIGHT);
    this.show(this.timeAt(LABEL_WIDTH + dx), this.to - this.from);
    this.scroll = Math.max(0, Math.min(this.scroll + dy, overflow));
  }

  /**
   * Moves the cursor, and brings it on to the screen.
   * @param {number} time
   */
  goTo(time) {
    const length = this.to - this.from;
    this.cursor = time;
    if (time < this.from || time > this.to) this.show(time - length / 2, length);
  }
}
