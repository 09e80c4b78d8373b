// What the page remembers. A browser that forbids storage only forgets.

function shelf(kind) {
  return {
    get(key) {
      try {
        return window[kind].getItem(`eraser.1.${key}`);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[kind].setItem(`eraser.1.${key}`, value ?? "");
      } catch {
        // Nothing here is needed to play.
      }
    },
  };
}

export const isPhone = matchMedia("(pointer: coarse)").matches;
export const lasting = shelf("localStorage");
export const perTab = shelf("sessionStorage");
