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
/** Lanes up to this tall have only the program's row. */
const COMPACT_PITCH = PROGRAM_ROW + LANE_GAP;
const MARK_RADIUS = 8;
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
    /** The lanes' height: 0 squeezes in every rank, and Infinity shows all their rows. */
    this.wantedPitch = Infinity;
    this.showsPath = false;
    this.showsPackets = true;
    /** The moment that the panel describes. */
    this.cursor = trace.from;
    /** The index of the lane that the keys work on. */
    this.lane = 0;
    /** @type {Item | undefined} what the panel describes */
    this.selected = undefined;
    /** @type {Item | undefined} what the tooltip describes */
    this.hovered = undefined;
    /** @type {Site | undefined} chosen in the profile */
    this.site = undefined;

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

  get plotHeight() {
    return Math.max(1, this.height - AXIS_HEIGHT);
  }

  get isCompact() {
    return this.wantedPitch <= COMPACT_PITCH;
  }

  /** From one lane to the next. */
  get pitch() {
    const fitting = this.plotHeight / this.trace.lanes.length;
    if (this.isCompact) return Math.min(COMPACT_PITCH, Math.max(fitting, this.wantedPitch));
    return Math.max(this.fullPitch, Math.min(this.fullPitch + SPARE_GAP, Math.floor(fitting)));
  }

  get rank() {
    return this.trace.lanes[this.lane].rank;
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
    const end = Math.min(this.trace.lanes.length, this.laneAt(this.height - 1e-6) + 1);
    return Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
  }

  /** @param {number} lane */
  programRow(lane) {
    const share = this.pitch < 4 ? 1 : PROGRAM_ROW / (PROGRAM_ROW + LANE_GAP);
    const height = this.isCompact ? this.pitch * share : PROGRAM_ROW;
    const gap = this.isCompact ? this.pitch - height : LANE_GAP;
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
    if (this.isCompact || span.row >= track.rows) return undefined;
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

  /** Those on the screen. One that would hide another moves aside. */
  placedMarks() {
    /** @type {{mark: Mark, home: Point, centre: Point}[]} */
    const placed = [];
    /** @type {Set<string>} */
    const taken = new Set();
    const size = 2 * MARK_RADIUS + 1;
    for (const mark of this.trace.marks) {
      if (!isShown(this.trace, mark) || mark.time < this.from || mark.time > this.to) continue;
      const { y, height } = this.programRow(this.trace.laneOfRank.get(mark.rank) ?? 0);
      if (y + height < AXIS_HEIGHT || y > this.height) continue;
      const home = { x: this.x(mark.time), y: y + height / 2 };
      const step = home.x > this.width / 2 ? -size : size;
      const row = Math.round(home.y / size);
      let { x } = home;
      const cells = () =>
        [Math.floor(x / size), Math.ceil(x / size)].map((column) => `${row} ${column}`);
      while (cells().some((cell) => taken.has(cell))) x += step;
      // Repeats, which can be on every rank, would only crowd out the rest.
      if (mark.isRepeat && x !== home.x) continue;
      for (const cell of cells()) taken.add(cell);
      placed.push({ mark, home, centre: { x, y: home.y } });
    }
    return placed;
  }

  /** Those that leave or reach a lane on the screen. */
  visibleFlights() {
    if (!this.showsPackets) return [];
    const ranks = new Set(this.visibleLanes().map((lane) => this.trace.lanes[lane].rank));
    return this.trace.flights.filter(
      (flight) =>
        flight.sent <= this.to &&
        flight.arrived + flight.waited >= this.from &&
        (ranks.has(flight.source) || ranks.has(flight.target)),
    );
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
   * @param {number} wanted the new wantedPitch
   * @param {number} [y] the height that stays where it is; else the current lane's
   */
  setPitch(wanted, y = Math.max(AXIS_HEIGHT, Math.min(this.laneTop(this.lane), this.height))) {
    const lanesAbove = (y - AXIS_HEIGHT + this.scroll) / this.pitch;
    this.wantedPitch = wanted;
    this.scroll = lanesAbove * this.pitch - (y - AXIS_HEIGHT);
    this.pan(0, 0);
  }

  /**
   * @param {number} factor above 1 makes the lanes taller
   * @param {number} [y] as for setPitch
   */
  zoomRanks(factor, y) {
    const pitch = Math.min(this.pitch * factor, COMPACT_PITCH);
    if (factor > 1 && this.pitch >= COMPACT_PITCH) this.setPitch(Infinity, y);
    else if (pitch * this.trace.lanes.length <= this.plotHeight) this.setPitch(0, y);
    else this.setPitch(this.isCompact ? pitch : COMPACT_PITCH, y);
  }

  /**
   * Makes the lane the current one, and brings it on to the screen.
   * @param {number} lane
   */
  goToLane(lane) {
    this.lane = Math.max(0, Math.min(lane, this.trace.lanes.length - 1));
    const top = this.laneTop(this.lane) - AXIS_HEIGHT;
    const isFar = top < -2 * this.pitch || top > this.plotHeight + this.pitch;
    const overhang = Math.max(0, top + this.pitch - this.plotHeight);
    this.pan(
      0,
      isFar ? top - Math.max(0, this.plotHeight - this.pitch) / 2 : Math.min(top, overhang),
    );
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const overflow = this.pitch * this.trace.lanes.length - this.plotHeight;
    if (dx !== 0) this.show(this.timeAt(LABEL_WIDTH + dx), this.to - this.from);
    this.scroll = Math.max(0, Math.min(this.scroll + dy, overflow));
  }

  /**
   * Moves the cursor, and brings it on to the screen.
   * @param {number} time
   */
  goTo(time) {
    const length = this.to - this.from;
    this.cursor = Math.max(this.trace.from, Math.min(time, this.trace.to));
    if (time < this.from || time > this.to) this.show(this.cursor - length / 2, length);
  }
}
