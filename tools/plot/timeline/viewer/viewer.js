// What the page can be told to do, and keeping all that it shows in step with the view.

/** With more ranks than this, the page opens with all of them squeezed in. */
const RANKS_AT_FULL_HEIGHT = 16;
/** Browsers cannot scroll through much more, in pixels. */
const LONGEST_SCROLL = 1e6;
/** Browsers also refuse to change the address at the rate of a drag. In milliseconds. */
const ADDRESS_DELAY = 150;

/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (find(selector));

/** A real scrollbar that stands for a part of a whole. */
class Scrollbar {
  /**
   * @param {HTMLElement} bar
   * @param {"scrollTop" | "scrollLeft"} position
   * @param {(start: number) => void} onScroll gets the part's start, as a share of the whole
   */
  constructor(bar, position, onScroll) {
    this.bar = bar;
    this.position = position;
    this.length = 1;
    this.room = 0;
    this.placed = 0;
    bar.addEventListener("scroll", () => {
      if (bar[position] !== this.placed) onScroll((bar[position] / this.room) * (1 - this.length));
    });
  }

  /**
   * @param {number} start
   * @param {number} length both as shares of the whole
   */
  show(start, length) {
    const isUpright = this.position === "scrollTop";
    const own = isUpright ? this.bar.clientHeight : this.bar.clientWidth;
    const content = Math.floor(Math.min(own / length, LONGEST_SCROLL));
    const filler = /** @type {HTMLElement} */ (this.bar.firstElementChild);
    filler.style[isUpright ? "height" : "width"] = `${content}px`;
    this.length = length;
    this.room = Math.max(1, content - own);
    this.bar[this.position] = length < 1 ? (start / (1 - length)) * this.room : 0;
    this.placed = this.bar[this.position];
  }
}

class Viewer {
  /** @param {Trace} trace */
  constructor(trace) {
    const view = new View(trace);
    this.view = view;
    this.moments = momentsOf(trace);
    this.canvas = /** @type {HTMLCanvasElement} */ (find("#canvas"));
    /** @type {Flight[]} */
    this.drawnFlights = [];
    this.moment = { time: NaN, happenings: /** @type {Happening[]} */ ([]) };
    /** @type {MouseEvent | undefined} the last, while the pointer rests on the canvas */
    this.pointer = undefined;
    this.addressTimer = 0;
    this.legendLook = "";
    this.rankBar = new Scrollbar(find("#rank-bar"), "scrollTop", (start) => {
      view.scroll = start * view.pitch * trace.lanes.length;
      this.refreshSmoothly();
    });
    this.timeBar = new Scrollbar(find("#time-bar"), "scrollLeft", (start) => {
      view.show(trace.from + start * (trace.horizon - trace.from), view.to - view.from);
      this.refreshSmoothly();
    });
  }

  // ---- Showing ----

  measure() {
    this.view.width = this.canvas.clientWidth;
    this.view.height = this.canvas.clientHeight;
    this.view.pan(0, 0);
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** Returns whether it now describes something else. */
  showTooltip() {
    const { view, pointer } = this;
    const items = pointer ? itemsAtPoint(view, this.drawnFlights, this.pointOf(pointer)) : [];
    const tooltip = find("#tooltip");
    const before = view.hovered;
    view.hovered = items[0];
    tooltip.textContent = describeItems(view, items);
    tooltip.hidden = items.length === 0;
    tooltip.style.left = `${Math.min((pointer?.clientX ?? 0) + 14, innerWidth - tooltip.offsetWidth - 4)}px`;
    tooltip.style.top = `${Math.min((pointer?.clientY ?? 0) + 14, innerHeight - tooltip.offsetHeight - 4)}px`;
    return view.hovered !== before;
  }

  paint() {
    const { view, canvas } = this;
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    canvas.width = view.width * devicePixelRatio;
    canvas.height = view.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    drawView(pen, view, this.drawnFlights);
  }

  happenings() {
    const { trace, cursor } = this.view;
    if (this.moment.time !== cursor)
      this.moment = { time: cursor, happenings: happeningsAt(trace, cursor) };
    return this.moment.happenings;
  }

  showControls() {
    const { view } = this;
    const { trace } = view;
    const [height, duration] = [view.pitch * trace.lanes.length, trace.horizon - trace.from];
    this.rankBar.show(view.scroll / height, view.plotHeight / height);
    this.timeBar.show((view.from - trace.from) / duration, (view.to - view.from) / duration);
    input("#show-path").checked = view.showsPath;
    input("#show-packets").checked = view.showsPackets;
    input("#fit-ranks").checked = view.wantedPitch === 0;
    find("#range").textContent = describeInterval(view.from, view.to);
    find("#parts").hidden = !view.showsPath;
  }

  redraw() {
    const { view } = this;
    const look = [view.isCompact, view.showsPath, view.showsPackets].join();
    if (look !== this.legendLook) showLegend(view);
    this.legendLook = look;
    this.measure();

    const flights = view.visibleFlights();
    const isCrowded = flights.length > ARROW_LIMIT;
    this.drawnFlights = isCrowded ? [] : flights;
    this.showTooltip();
    this.paint();
    this.showControls();
    showMoment(view, this.happenings());
    showDetails(view);
    showStates(view);
    showChosenSite(view);
    find("#crowding").textContent = [
      isCrowded ? `${flights.length} packets are too many to draw: zoom in.` : "",
      view.isCompact && view.tracks.size > 0 ? "Taller lanes show each rank's other rows." : "",
      !view.isCompact && view.cutsRows ? `A track shows at most ${ROW_LIMIT} rows.` : "",
    ].join(" ");
  }

  remember() {
    clearTimeout(this.addressTimer);
    history.replaceState(null, "", addressOf(this.view));
  }

  /** After one action. */
  refresh() {
    this.redraw();
    this.remember();
  }

  /** During a drag or a turn of the wheel. */
  refreshSmoothly() {
    this.redraw();
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => this.remember(), ADDRESS_DELAY);
  }

  // ---- Actions, after each of which the caller refreshes ----

  /**
   * @param {number} time
   * @param {number} rank
   * @param {Item} [item]
   */
  goTo(time, rank, item) {
    const { view } = this;
    view.goTo(time);
    view.goToLane(view.trace.laneOfRank.get(rank) ?? view.lane);
    view.selected = item;
  }

  /**
   * @param {1 | -1} direction
   * @param {boolean} [staysOnRank]
   */
  step(direction, staysOnRank = false) {
    const { view } = this;
    const moments = staysOnRank ? momentsOf(view.trace, view.rank) : this.moments;
    const ahead = moments.filter((time) => direction * (time - view.cursor) > 0);
    view.goTo(ahead[direction > 0 ? 0 : ahead.length - 1] ?? view.cursor);
    const all = this.happenings();
    const chosen = all.find(({ rank }) => rank === view.rank) ?? all[0];
    this.goTo(view.cursor, chosen?.rank ?? view.rank, chosen?.item);
  }

  /** @param {number} lane */
  goToLane(lane) {
    this.view.goToLane(lane);
    this.view.selected = undefined;
  }

  nextItem() {
    const { view } = this;
    const items = itemsAtCursor(view);
    const index = view.selected === undefined ? -1 : items.indexOf(view.selected);
    this.goTo(view.cursor, view.rank, items[(index + 1) % items.length]);
  }

  /**
   * The page knows nothing of the ranks outside the part that it shows, so it stays where it is.
   * @param {Mark} mark
   */
  visit(mark) {
    if (isShown(this.view.trace, mark)) this.goTo(mark.time, mark.rank);
    this.view.selected = mark;
  }

  nextMark() {
    const marks = this.view.trace.marks.filter((mark) => !mark.isRepeat);
    const mark = marks[(marks.findIndex((each) => each === this.view.selected) + 1) % marks.length];
    if (mark !== undefined) this.visit(mark);
  }

  /**
   * Goes through the calls of a site, the longest first.
   * @param {Site | undefined} site
   */
  nextCall(site) {
    const { view } = this;
    const spans = view.trace.lanes
      .flatMap((lane) => lane.spans.filter((span) => isFromSite(span, site)))
      .sort((a, b) => b.end - b.start - (a.end - a.start));
    const span = spans[(spans.findIndex((each) => each === view.selected) + 1) % spans.length];
    view.site = site;
    if (span !== undefined) this.goTo(span.start, span.rank, span);
  }

  /** @param {number} factor */
  zoom(factor) {
    const { view } = this;
    const isInSight = view.cursor >= view.from && view.cursor <= view.to;
    view.zoom(factor, isInSight ? view.cursor : (view.from + view.to) / 2);
  }

  reset() {
    const { view } = this;
    view.show(view.trace.from, Infinity);
    view.setPitch(view.trace.lanes.length > RANKS_AT_FULL_HEIGHT ? 0 : Infinity);
  }

  /**
   * Returns what is wrong with the destination, or "".
   * @param {string} text
   */
  goToTyped(text) {
    const { view } = this;
    const destination = parseDestination(text);
    if (destination === undefined) return "Type a rank, or a time with its unit: 700, or 2.5 us.";
    const { rank = view.rank, time = view.cursor } = destination;
    if (!view.trace.laneOfRank.has(rank)) return `This page has no rank ${rank}.`;
    if (time < view.trace.from || time > view.trace.to)
      return `This page shows ${describeInterval(view.trace.from, view.trace.to)}.`;
    if (destination.rank !== undefined && view.pitch < COMPACT_PITCH) view.setPitch(Infinity);
    this.goTo(time, rank);
    return "";
  }
}
