// Keeps the screen on. A page on plain http has no Wake Lock, so there it plays a video that nobody
// sees. Browsers count only one that has a sound track and is not set to loop.
import { el } from "./dom.js";

const video = el("video", { playsInline: true, disableRemotePlayback: true });
// On an iPhone, a video with sound would make the whole page ignore the silent switch. Before
// iOS 16.4 the only cure is to mute it, and then the screen may sleep.
if (navigator.audioSession) navigator.audioSession.type = "ambient";
else video.muted = "webkitSetPresentationMode" in video;
let isWanted = false;
let lock = null;

video.ontimeupdate = () => video.currentTime > 4 && (video.currentTime = 0);
// From memory, since Safari plays nothing from a server that does not serve ranges.
if (!navigator.wakeLock)
  fetch("/web/awake.mp4")
    .then(async (response) => (video.src = URL.createObjectURL(await response.blob())))
    .catch(() => {});

// Either way can be refused until the next touch, and ends when the page is hidden.
function apply() {
  if (!isWanted || document.hidden) {
    video.pause();
    lock?.then((held) => held?.release());
    lock = null;
  } else if (navigator.wakeLock) lock ??= navigator.wakeLock.request().catch(() => (lock = null));
  else if (video.src && video.paused) video.play().catch(() => {});
}

export function keepAwake(wanted) {
  isWanted = wanted;
  apply();
}

for (const kind of ["click", "pointerup", "keydown", "visibilitychange"])
  document.addEventListener(kind, apply);
