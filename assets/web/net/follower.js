// Keeps a console or a projector on its event, through restarts and from node to node.

export const FOLLOW_MS = 2000;

export class Follower {
  #connection;
  #shown = null;
  #wanted = null; // until it is shown again, or is known to be gone

  constructor(connection) {
    this.#connection = connection;
  }

  /** With no code and none to go back to, the event that the host last turned to. */
  ask(code = null) {
    this.#wanted = code ?? this.#wanted;
    this.#connection.send("follow-event", { code: this.#wanted });
  }

  hear(command, data) {
    if (command === "offline") this.#wanted ??= this.#shown;
    else if (data.reasonKey === "ERR_EVENT_NOT_FOUND") this.#wanted = null;
    else if (command === "place" && (this.#shown = data.event?.plan.code)) this.#wanted = null;
  }
}
