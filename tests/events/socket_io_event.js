// Takes the real socket.io-client through an event, starting on polling. Prints the last ranking.
import { io } from "socket.io-client";

const [url, password] = process.argv.slice(2);
let hashes = 0;

const next = (socket, kind, wanted) =>
  new Promise((resolve) => socket.on(kind, (message) => wanted(message) && resolve(message.data)));
const sync = (socket, command) => next(socket, "sync", ({ data }) => data.command === command);

async function ask(socket, command, data) {
  const hash = `h${++hashes}`;
  const answers = ["result", "error"].map((kind) => next(socket, kind, (m) => m.hash === hash));
  socket.emit("command", { type: "command", hash, data: { command, ...data } });
  const answer = await Promise.race(answers);
  if (answer.reasonKey) throw new Error(`${command}: ${answer.reasonKey}`);
  return answer;
}

async function play(number) {
  // Half of them never leave polling, and send far more in one request than the library's 16.
  const socket = io(url, { forceNew: true, upgrade: number % 2 === 0 });
  const [started, rose] = [sync(socket, "game-start"), sync(socket, "game-rise")];
  const out = new Promise((resolve) => socket.on("disconnect", resolve));
  await ask(socket, "set-nickname", { nickname: `車手${number}` });
  await ask(socket, "join-event", { code: "club" });
  const finish = async () => {
    await started;
    const ranked = sync(socket, "game-ranking");
    await Promise.all(Array.from({ length: 40 }, () => ask(socket, "car-turbo", { speed: 1 })));
    await ask(socket, "game-end", { position: { x: 0, y: 0, z: 0 }, rank: 1 });
    return (await ranked).members.find(({ playerId }) => playerId === socket.id).rise;
  };
  const race = async () => {
    const ranked = sync(socket, "game-ranking");
    await rose;
    await ask(socket, "car-straight");
    return (await ranked).members;
  };
  return { finish, race, out };
}

const players = await Promise.all([0, 1, 2, 3, 4, 5].map(play));
const admin = io(url, { forceNew: true });
await ask(admin, "set-admin", { password });
await ask(admin, "game-start");
const rises = await Promise.all(players.map(({ finish }) => finish()));
const fates = players.map(({ race, out }, number) => (rises[number] ? race() : out));
await ask(admin, "game-rise");
console.log(JSON.stringify(await Promise.all(fates)));
process.exit(0);
