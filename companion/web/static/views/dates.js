// The box's dates, in this phone's language and time zone.

const DAY = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const TIME = new Intl.DateTimeFormat([], { timeStyle: "short" });

export const when = (seconds) => DAY.format(seconds * 1000);

export const timeOfDay = (seconds) => TIME.format(seconds * 1000);
