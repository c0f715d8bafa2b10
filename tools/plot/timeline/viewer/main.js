// The page's controls.

/** A press that moves no further than this, in pixels, is a click. */
const CLICK_SLACK = 3;
/** With more ranks than this, the page opens with all of them squeezed in. */
const RANKS_AT_FULL_HEIGHT = 16;

class Viewer {
  /** @param {Trace} trace */
  constructor(trace) {
    this.view = new View(trace);
    this.moments = momentsOf(trace);
    this.canvas = /** @type {HTMLCanvasElement} */ (find("#canvas"));
    /** @type {Flight[]} */
    this.drawnFlights = [];
    /** @type {{last: Point, travelled: number} | undefined} */
    this.drag = undefined;
  }

  redraw() {
    const { view, canvas } = this;
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    view.width = canvas.clientWidth;
    view.height = canvas.clientHeight;
    view.pan(0, 0);
    canvas.width = view.width * devicePixelRatio;
    canvas.height = view.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);

    const flights = view.visibleFlights();
    const crowded = flights.length > ARROW_LIMIT;
    this.drawnFlights = crowded ? [] : flights;
    drawView(pen, view, this.drawnFlights);
    showStates(view);
    find("#range").textContent = describeInterval(view.from, view.to);
    find("#parts").hidden = !view.showsPath;
    find("#crowding").textContent = [
      crowded ? `${flights.length} packets are too many to draw: zoom in.` : "",
      view.fitsRanks && view.tracks.size > 0
        ? "Clear “All ranks at once” for each rank's other rows."
        : "",
      !view.fitsRanks && view.cutsRows ? `A track shows at most ${ROW_LIMIT} rows.` : "",
    ].join(" ");
  }

  /** @param {number} time */
  goTo(time) {
    this.view.goTo(time);
    showMoment(this.view);
    this.redraw();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { cursor } = this.view;
    const earlier = this.moments.filter((time) => time < cursor);
    const time =
      direction > 0 ? this.moments.find((later) => later > cursor) : earlier[earlier.length - 1];
    this.goTo(time ?? cursor);
  }

  /** @param {Mark} mark */
  visit(mark) {
    const { view } = this;
    view.pan(0, view.laneTop(view.trace.laneOfRank.get(mark.rank) ?? 0) - view.height / 2);
    this.goTo(mark.time);
  }

  /**
   * @param {number} factor
   * @param {number} [fixed] the time that stays in place; else the middle
   */
  zoom(factor, fixed = (this.view.from + this.view.to) / 2) {
    this.view.zoom(factor, fixed);
    this.redraw();
  }

  reset() {
    this.view.show(this.view.trace.from, Infinity);
    this.redraw();
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {WheelEvent} event */
  onWheel(event) {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const [dx, dy] = [event.deltaX * pixels, event.deltaY * pixels];
    const { x } = this.pointOf(event);
    event.preventDefault();
    if (event.shiftKey || x < LABEL_WIDTH) this.view.pan(0, dx + dy);
    else if (Math.abs(dx) > Math.abs(dy)) this.view.pan(dx, 0);
    else this.view.zoom(2 ** (-dy / 250), this.view.timeAt(x));
    this.redraw();
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    const point = this.pointOf(event);
    if (this.drag === undefined) {
      this.hover(
        event,
        event.target === this.canvas ? describePoint(this.view, this.drawnFlights, point) : "",
      );
      return;
    }
    const [dx, dy] = [this.drag.last.x - point.x, this.drag.last.y - point.y];
    this.drag = { last: point, travelled: this.drag.travelled + Math.hypot(dx, dy) };
    this.hover(event, "");
    this.view.pan(dx, dy);
    this.redraw();
  }

  /** @param {PointerEvent} event */
  onRelease(event) {
    const { view } = this;
    const clicked = this.drag !== undefined && this.drag.travelled <= CLICK_SLACK;
    const time = Math.round(view.timeAt(this.pointOf(event).x));
    this.drag = undefined;
    if (clicked) this.goTo(Math.max(view.from, Math.min(time, view.to)));
  }

  /**
   * @param {MouseEvent} event
   * @param {string} text
   */
  hover(event, text) {
    const tooltip = find("#tooltip");
    tooltip.textContent = text;
    tooltip.hidden = text === "";
    tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 4)}px`;
    tooltip.style.top = `${Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 4)}px`;
  }

  connectPointer() {
    this.canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    this.canvas.addEventListener("pointerdown", (event) => {
      this.drag = { last: this.pointOf(event), travelled: 0 };
    });
    addEventListener("pointermove", (event) => this.onMove(event));
    addEventListener("pointerup", (event) => this.onRelease(event));
  }

  connectButtons() {
    /** @type {[button: string, key: string, action: () => void][]} */
    const commands = [
      ["#zoom-in", "+", () => this.zoom(2)],
      ["#zoom-out", "-", () => this.zoom(0.5)],
      ["#reset", "0", () => this.reset()],
      ["#previous", "ArrowLeft", () => this.step(-1)],
      ["#next", "ArrowRight", () => this.step(1)],
    ];
    for (const [button, key, action] of commands) {
      find(button).addEventListener("click", action);
      addEventListener("keydown", (event) => {
        if (event.key === key && !event.ctrlKey && !event.metaKey && !event.altKey) action();
      });
    }
  }

  /**
   * @param {string} selector
   * @param {"showsPath" | "showsPackets" | "fitsRanks"} option
   */
  connectSwitch(selector, option) {
    const box = /** @type {HTMLInputElement} */ (find(selector));
    box.checked = this.view[option];
    box.addEventListener("change", () => {
      this.view[option] = box.checked;
      showLegend(this.view);
      this.redraw();
    });
  }

  start() {
    const { trace } = this.view;
    document.title = find("#title").textContent = trace.title;
    find("#notes").textContent = trace.notes.join(" ");
    showParts(trace);
    showFindings(trace, (mark) => this.visit(mark));

    this.view.fitsRanks = trace.lanes.length > RANKS_AT_FULL_HEIGHT;
    showLegend(this.view);
    this.connectSwitch("#show-path", "showsPath");
    this.connectSwitch("#show-packets", "showsPackets");
    this.connectSwitch("#fit-ranks", "fitsRanks");
    this.connectButtons();
    this.connectPointer();
    this.goTo(trace.from);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }
}

new Viewer(readTrace(JSON.parse(find("#trace").textContent ?? ""))).start();
