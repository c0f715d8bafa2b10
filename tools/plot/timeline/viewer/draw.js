// Drawing the view on the canvas.

/** More arrows than this would hide everything else. */
const ARROW_LIMIT = 3000;
const HIGHLIGHT = "#ffb000";
const FONT = "11px system-ui, sans-serif";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @param {Pen} pen
 * @param {Point} from
 * @param {Point} to
 */
function strokeLine(pen, from, to) {
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Span["kind"]} kind
 */
function paintSpan(pen, { x, y, width, height }, kind) {
  const hatches = kind.hatched && width > 3 && height > 6;
  pen.fillStyle = hatches ? "#fff" : kind.colour;
  pen.fillRect(x, y, width, height);
  if (hatches) {
    pen.beginPath();
    for (let foot = x - height; foot < x + width; foot += 7) {
      const left = Math.max(foot, x);
      const right = Math.min(foot + height, x + width);
      pen.moveTo(left, y + height - (left - foot));
      pen.lineTo(right, y + height - (right - foot));
    }
    pen.strokeStyle = kind.colour;
    pen.lineWidth = 1.2;
    pen.stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {Span} span
 */
function outlineAndLabel(pen, box, span) {
  const isCall = span.kind.track === "program";
  if (box.height < 6 || (box.width < 3 && !isCall)) return;
  pen.strokeStyle = isCall ? "#000a" : span.kind.track === "MPI work" ? "#0002" : "#0004";
  pen.lineWidth = 0.6;
  pen.strokeRect(box.x, box.y, box.width, box.height);
  if (box.height < 11 || box.width < 20 || span.kind.track === "MPI work") return;

  const short = span.label.replace(/^MPI_(Win_)?/, "").split(/[ :]/)[0];
  const label = [span.label, short].find((text) => pen.measureText(text).width + 4 < box.width);
  pen.fillStyle = span.kind.ink;
  pen.fillText(label ?? "", box.x + box.width / 2, box.y + box.height / 2 + 0.5);
}

/**
 * A point at each end of the box that is not the span's real end.
 * @param {Pen} pen
 * @param {View} view
 * @param {Box} box
 * @param {Span} span
 */
function paintContinuation(pen, view, { x, y, width, height }, span) {
  const tips = [span.start < view.from && [x, -6], span.end > view.to && [x + width, 6]];
  for (const tip of tips) {
    if (!tip || height < 6 || isWork(span)) continue;
    pen.beginPath();
    pen.moveTo(tip[0], y);
    pen.lineTo(tip[0] + tip[1], y + height / 2);
    pen.lineTo(tip[0], y + height);
    pen.fillStyle = span.kind.colour;
    pen.fill();
    pen.strokeStyle = "#000a";
    pen.lineWidth = 0.6;
    pen.stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {number} lane
 */
function drawLane(pen, view, lane) {
  /** @type {[Box, Span][]} */
  const drawn = [];
  for (const span of view.trace.lanes[lane].spans) {
    const box = view.spanBox(lane, span);
    if (box === undefined) continue;
    paintSpan(pen, box, span.kind);
    paintContinuation(pen, view, box, span);
    drawn.push([box, span]);
  }
  for (const [box, span] of drawn) outlineAndLabel(pen, box, span);
}

/**
 * @param {Pen} pen
 * @param {[Point, Point]} ends
 * @param {Flight["kind"]} kind
 */
function paintArrow(pen, [from, to], kind) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  pen.strokeStyle = pen.fillStyle = kind.colour;
  pen.lineWidth = kind.isControl ? 0.9 : 1.3;
  pen.setLineDash(kind.isControl ? [4, 3] : []);
  strokeLine(pen, from, to);
  pen.setLineDash([]);
  pen.beginPath();
  pen.moveTo(to.x - 8 * Math.cos(angle - 0.36), to.y - 8 * Math.sin(angle - 0.36));
  pen.lineTo(to.x, to.y);
  pen.lineTo(to.x - 8 * Math.cos(angle + 0.36), to.y - 8 * Math.sin(angle + 0.36));
  if (kind.isControl) pen.stroke();
  else pen.fill();
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Flight[]} flights
 * @param {number} opacity
 */
function drawFlights(pen, view, flights, opacity) {
  pen.fillStyle = view.trace.colours.wait;
  for (const flight of flights) {
    const [, to] = view.arrow(flight);
    if (view.trace.laneOfRank.has(flight.target))
      pen.fillRect(to.x, to.y - 2, view.x(flight.arrived + flight.waited) - to.x, 4);
  }
  pen.globalAlpha = opacity;
  for (const flight of flights) paintArrow(pen, view.arrow(flight), flight.kind);
  pen.globalAlpha = 1;
}

/**
 * A packet lies over the lanes that it leaves and reaches, and under those that it only passes.
 * @param {Pen} pen
 * @param {View} view
 * @param {Flight[]} flights
 */
function drawLanesAndFlights(pen, view, flights) {
  const opacity = 0.15 + 0.85 * Math.min(1, Math.sqrt(120 / flights.length));
  for (const lane of view.visibleLanes()) {
    if (view.isCompact) {
      drawLane(pen, view, lane);
      continue;
    }
    const { rank } = view.trace.lanes[lane];
    /** @param {Flight} flight */
    const isOwn = ({ source, target }) => source === rank || target === rank;
    pen.save();
    pen.beginPath();
    pen.rect(0, view.laneTop(lane), view.width, view.pitch);
    pen.clip();
    drawFlights(
      pen,
      view,
      flights.filter((flight) => !isOwn(flight)),
      opacity / 2,
    );
    drawLane(pen, view, lane);
    drawFlights(pen, view, flights.filter(isOwn), opacity);
    pen.restore();
  }
  if (view.isCompact) drawFlights(pen, view, flights, opacity);
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Item | undefined} item
 */
function highlight(pen, view, item) {
  pen.strokeStyle = HIGHLIGHT;
  pen.lineWidth = 3;
  if (item?.is === "span") {
    const box = view.spanBox(view.trace.laneOfRank.get(item.rank) ?? 0, item);
    if (box !== undefined) pen.strokeRect(box.x, box.y, box.width, box.height);
  } else if (item?.is === "flight") {
    pen.lineWidth = 6;
    strokeLine(pen, ...view.arrow(item));
    paintArrow(pen, view.arrow(item), item.kind);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawHighlights(pen, view) {
  for (const lane of view.site === undefined ? [] : view.visibleLanes())
    for (const span of view.trace.lanes[lane].spans)
      if (isFromSite(span, view.site)) highlight(pen, view, span);
  highlight(pen, view, view.selected);
  highlight(pen, view, view.hovered);
}

/**
 * Everything else fades behind it.
 * @param {Pen} pen
 * @param {View} view
 */
function drawPath(pen, view) {
  const { laneOfRank, path, colours } = view.trace;
  pen.fillStyle = "#fff6";
  pen.fillRect(0, 0, view.width, view.height);
  pen.beginPath();
  let joined = false;
  for (const { start, end, rank, target } of path) {
    const shown =
      laneOfRank.has(rank) && laneOfRank.has(target) && end >= view.from && start <= view.to;
    if (shown) {
      pen[joined ? "lineTo" : "moveTo"](view.x(start), view.edge(rank, target));
      pen.lineTo(view.x(end), view.edge(target, rank));
    }
    joined = shown;
  }
  pen.strokeStyle = colours.path;
  pen.lineWidth = 3.5;
  pen.lineJoin = "round";
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawMarks(pen, view) {
  const placed = view.placedMarks();
  pen.strokeStyle = view.trace.colours.finding;
  pen.lineWidth = 1.5;
  for (const { home, centre } of placed) strokeLine(pen, home, centre);
  for (const { mark, centre } of placed) {
    const colour = mark.isChoice ? "#004488" : view.trace.colours.finding;
    const [disc, ink] = mark.isNote ? ["#fff", colour] : [colour, "#fff"];
    pen.beginPath();
    pen.arc(centre.x, centre.y, MARK_RADIUS, 0, 2 * Math.PI);
    pen.fillStyle = disc;
    pen.fill();
    const isDescribed = mark === view.selected || mark === view.hovered;
    pen.fillStyle = ink;
    pen.strokeStyle = isDescribed ? HIGHLIGHT : ink;
    pen.lineWidth = isDescribed ? 3 : 1.5;
    pen.stroke();
    pen.fillText(String(mark.number), centre.x, centre.y + 0.5);
  }
}

/**
 * The least of 1, 2, 5, 10, 20... that is no less than the number.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawAxis(pen, view) {
  const step = roundStep(((view.to - view.from) * 100) / view.plotWidth);
  pen.fillStyle = "#1a1a1a";
  pen.strokeStyle = "#ddd";
  pen.lineWidth = 1;
  // No time passes after a failure.
  const last = view.trace.showsFailure ? Math.min(view.to, view.trace.to) : view.to;
  for (let tick = Math.ceil(view.from / step); tick * step <= last; tick++) {
    const x = view.x(tick * step);
    pen.fillText(formatTime(tick * step, step), x, AXIS_HEIGHT / 2 - 2);
    strokeLine(pen, { x, y: AXIS_HEIGHT - 6 }, { x, y: view.height });
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawLaneNames(pen, view) {
  const stride = roundStep(16 / view.pitch);
  /** @param {number} lane */
  const isNamed = (lane) =>
    lane === view.lane || (lane % stride === 0 && Math.abs(lane - view.lane) * view.pitch >= 14);
  pen.textAlign = "right";
  for (const lane of view.visibleLanes().filter(isNamed)) {
    const { y, height } = view.programRow(lane);
    pen.fillStyle = "#fff3c4";
    if (lane === view.lane) pen.fillRect(0, y + height / 2 - 8, LABEL_WIDTH - MARK_RADIUS, 16);
    pen.fillStyle = "#1a1a1a";
    pen.font = `bold ${FONT}`;
    pen.fillText(
      `rank ${view.trace.lanes[lane].rank}`,
      LABEL_WIDTH - 10,
      Math.max(y + height / 2, view.isCompact ? AXIS_HEIGHT + 6 : -Infinity),
    );
    pen.fillStyle = "#666";
    pen.font = FONT;
    for (const [track, { offset }] of view.isCompact ? [] : view.tracks)
      pen.fillText(track, LABEL_WIDTH - 10, view.laneTop(lane) + offset + OTHER_ROW / 2);
  }
  pen.textAlign = "center";
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {number} time
 * @param {string} colour
 */
function drawMoment(pen, view, time, colour) {
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5;
  strokeLine(pen, { x: view.x(time), y: 0 }, { x: view.x(time), y: view.height });
}

/**
 * @param {Pen} pen
 * @param {number} left
 * @param {View} view
 */
function clipBelowAxis(pen, left, view) {
  pen.beginPath();
  pen.rect(left, AXIS_HEIGHT, view.width - left - RIGHT_MARGIN + MARK_RADIUS, view.height);
  pen.clip();
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Flight[]} flights those to draw
 */
function drawView(pen, view, flights) {
  pen.font = FONT;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  drawAxis(pen, view);

  pen.save();
  clipBelowAxis(pen, 0, view);
  drawLaneNames(pen, view);
  clipBelowAxis(pen, LABEL_WIDTH - MARK_RADIUS, view);
  drawLanesAndFlights(pen, view, flights);
  if (view.showsPath) drawPath(pen, view);
  drawHighlights(pen, view);
  if (view.trace.showsFailure) drawMoment(pen, view, view.trace.to, view.trace.colours.finding);
  drawMoment(pen, view, view.cursor, "#000");
  drawMarks(pen, view);
  pen.restore();
}
