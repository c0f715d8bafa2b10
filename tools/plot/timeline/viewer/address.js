// The view as the part of the page's address after the #, and as a destination that a user types.

/** @param {View} view */
function addressOf(view) {
  const fields = {
    from: Math.round(view.from),
    to: Math.round(view.to),
    at: view.cursor,
    rank: view.rank,
    top: Number((view.scroll / view.pitch).toFixed(3)),
    pitch: Number(view.wantedPitch.toFixed(3)),
    path: Number(view.showsPath),
    packets: Number(view.showsPackets),
    site: view.site === undefined ? -1 : view.trace.sites.indexOf(view.site),
  };
  return `#${Object.entries(fields)
    .map(([name, value]) => `${name}=${value}`)
    .join("&")}`;
}

/**
 * What the address lacks, or has damaged, stays as it is.
 * @param {View} view
 * @param {string} address
 */
function applyAddress(view, address) {
  const fields = new URLSearchParams(address.slice(1));
  /**
   * @param {string} name
   * @param {number} otherwise
   */
  function number(name, otherwise) {
    const value = Number(fields.get(name) || NaN);
    return Number.isNaN(value) ? otherwise : value;
  }
  view.wantedPitch = Math.max(0, number("pitch", view.wantedPitch));
  view.showsPath = number("path", Number(view.showsPath)) !== 0;
  view.showsPackets = number("packets", Number(view.showsPackets)) !== 0;
  view.site = view.trace.sites[number("site", -1)];
  view.goTo(number("at", view.cursor));
  view.goToLane(view.trace.laneOfRank.get(number("rank", view.rank)) ?? view.lane);

  const [from, to] = [number("from", view.from), number("to", view.to)];
  if (from < to) view.show(from, to - from);
  view.scroll = number("top", view.scroll / view.pitch) * view.pitch;
  view.pan(0, 0);
}

/**
 * "700", "rank 700", "2.5 us" or "rank 700 at 2.5us". A time needs its unit.
 * @param {string} text
 * @returns {{rank?: number, time?: number} | undefined}
 */
function parseDestination(text) {
  /** @type {Record<string, number>} */
  const units = { p: 1, n: 1e3, u: 1e6, µ: 1e6, μ: 1e6, m: 1e9, "": 1e12 };
  const timePattern = /(\d*\.?\d+(?:e-?\d+)?) *([pnuµμm]?)s\b/;
  const time = timePattern.exec(text.toLowerCase());
  const rest = text
    .toLowerCase()
    .replace(timePattern, "")
    .replace(/rank|at|[r,@ ]/g, "");
  if (!/^\d*$/.test(rest) || (rest === "" && time === null)) return undefined;
  return {
    rank: rest === "" ? undefined : Number(rest),
    time: time === null ? undefined : Math.round(Number(time[1]) * units[time[2]]),
  };
}
