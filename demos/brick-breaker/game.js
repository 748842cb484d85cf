// Brick Breaker, in plain JavaScript. It has no pause, and trusts the browser's
// clocks. Lengths are in canvas units, and speeds in units a second.
// SPDX-License-Identifier: MIT OR Apache-2.0
"use strict";

const WIDTH = 720;
const HEIGHT = 450;
const CEILING = 49;
const BALLS = 3;
const PADDLE = { y: 420, width: 112, height: 12, speed: 560 };
const BALL = { radius: 8, speed: 300, gainPerBrick: 5 };
const BRICK = { columns: 8, width: 85, height: 26, gap: 5, left: 20, top: 84 };
const ROW_COLORS = ["#ff7a90", "#ffc857", "#3fdcab", "#bf9bff"];
/** The paddle's tip sends the ball off this many radians from upright. */
const WIDEST_ANGLE = 1.05;
/** In seconds. A longer frame is cut into steps, so that the ball skips nothing. */
const LONGEST_STEP = 0.01;
const SERVE_DELAY_MS = 1200;
const BRICK_FADE_MS = 250;

/** @typedef {{ x: number, y: number, color: string, brokenAt?: number }} Brick */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The keys that are down. @type {Set<string>} */
const held = new Set();
/** The last frame's timestamp. @type {number | undefined} */
let previous;
let game = newGame();

function newGame() {
  /** @type {Brick[]} */
  const bricks = ROW_COLORS.flatMap((color, row) =>
    Array.from({ length: BRICK.columns }, (_, column) => ({
      x: BRICK.left + column * BRICK.width,
      y: BRICK.top + row * BRICK.height,
      color,
    })),
  );
  return {
    /** @type {"serving" | "playing" | "over"} */
    phase: "serving",
    bricks,
    broken: 0,
    balls: BALLS,
    paddle: WIDTH / 2,
    ball: { x: WIDTH / 2, y: PADDLE.y - BALL.radius, dx: 0, dy: -1 },
    startedAt: Date.now(),
  };
}

/** @param {string} message what to say while the ball waits on the paddle */
function serve(message) {
  game.phase = "serving";
  show("message", message);
  setTimeout(() => {
    game.phase = "playing";
    aim((Math.random() - 0.5) * WIDEST_ANGLE);
    show("message", "");
  }, SERVE_DELAY_MS);
}

/** @param {string} message */
function finish(message) {
  game.phase = "over";
  show("message", `${message} Space or a tap plays again.`);
}

function playAgain() {
  if (game.phase !== "over") return;
  game = newGame();
  serve("Get ready.");
}

/** @param {number} angle in radians from upright */
function aim(angle) {
  game.ball.dx = Math.sin(angle);
  game.ball.dy = -Math.cos(angle);
}

/** @param {number} x */
function movePaddle(x) {
  game.paddle = Math.min(Math.max(x, PADDLE.width / 2), WIDTH - PADDLE.width / 2);
}

/** @param {number} dt in seconds */
function update(dt) {
  const { ball } = game;
  const direction = Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft"));
  movePaddle(game.paddle + direction * PADDLE.speed * dt);
  if (game.phase === "serving") [ball.x, ball.y] = [game.paddle, PADDLE.y - BALL.radius];
  if (game.phase !== "playing") return;

  // One axis at a time, so that a hit says which way to bounce.
  const distance = (BALL.speed + BALL.gainPerBrick * game.broken) * dt;
  ball.x += ball.dx * distance;
  if (breakBrick()) ball.dx *= -1;
  ball.y += ball.dy * distance;
  if (breakBrick()) ball.dy *= -1;
  bounce();

  if (game.broken === game.bricks.length) finish("You won!");
  else if (ball.y > HEIGHT + BALL.radius) loseBall();
}

/** Breaks the brick that the ball overlaps, and says whether there was one. */
function breakBrick() {
  const hit = game.bricks.find(
    ({ x, y, brokenAt }) => brokenAt === undefined && touches(x, y, BRICK),
  );
  if (!hit) return false;
  hit.brokenAt = performance.now();
  game.broken += 1;
  return true;
}

function bounce() {
  const { ball, paddle } = game;
  if (ball.x < BALL.radius) ball.dx = Math.abs(ball.dx);
  if (ball.x > WIDTH - BALL.radius) ball.dx = -Math.abs(ball.dx);
  if (ball.y < CEILING + BALL.radius) ball.dy = Math.abs(ball.dy);
  if (ball.dy > 0 && touches(paddle - PADDLE.width / 2, PADDLE.y, PADDLE)) {
    aim(((ball.x - paddle) / (PADDLE.width / 2)) * WIDEST_ANGLE);
  }
}

function loseBall() {
  game.balls -= 1;
  if (game.balls > 0) serve("Missed!");
  else finish("Out of balls.");
}

/**
 * Whether the ball overlaps a rectangle.
 * @param {number} left
 * @param {number} top
 * @param {{ width: number, height: number }} size
 */
function touches(left, top, { width, height }) {
  const across = Math.abs(game.ball.x - left - width / 2);
  const down = Math.abs(game.ball.y - top - height / 2);
  return across < width / 2 + BALL.radius && down < height / 2 + BALL.radius;
}

function draw() {
  const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== pixels) [canvas.width, canvas.height] = [pixels, (pixels * HEIGHT) / WIDTH];
  pen.setTransform(pixels / WIDTH, 0, 0, pixels / WIDTH, 0, 0);
  pen.clearRect(0, 0, WIDTH, HEIGHT);

  const { width, height, gap } = BRICK;
  for (const { x, y, color, brokenAt } of game.bricks) {
    const age = brokenAt === undefined ? 0 : (performance.now() - brokenAt) / BRICK_FADE_MS;
    const swell = (lessMotion.matches ? 0 : age * 10) - gap / 2;
    pen.globalAlpha = Math.max(0, 1 - age);
    block(color, x - swell, y - swell, width + 2 * swell, height + 2 * swell, 5);
  }
  pen.globalAlpha = 1;
  const { ball, paddle } = game;
  const { radius } = BALL;
  block("#62adff", paddle - PADDLE.width / 2, PADDLE.y, PADDLE.width, PADDLE.height, 6);
  block("#edf3fc", ball.x - radius, ball.y - radius, 2 * radius, 2 * radius, radius);

  show("bricks", `${game.broken} / ${game.bricks.length}`);
  show("balls", `Balls: ${game.balls}`);
  if (game.phase !== "over") showStopwatch();
}

function showStopwatch() {
  const seconds = (Date.now() - game.startedAt) / 1000;
  show("stopwatch", `${seconds.toFixed(1)} s`);
}

/**
 * A rectangle with round corners.
 * @param {string} color
 * @param {[x: number, y: number, width: number, height: number, radius: number]} shape
 */
function block(color, ...shape) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(...shape);
  pen.fill();
}

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const element = /** @type {HTMLElement} */ (document.getElementById(id));
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} timestamp in milliseconds */
function frame(timestamp) {
  let owed = (timestamp - (previous ?? timestamp)) / 1000;
  previous = timestamp;
  for (; owed > 0; owed -= LONGEST_STEP) update(Math.min(owed, LONGEST_STEP));
  draw();
  requestAnimationFrame(frame);
}

function listen() {
  addEventListener("keydown", ({ code }) => {
    held.add(code);
    if (code === "Space") playAgain();
  });
  addEventListener("keyup", ({ code }) => held.delete(code));
  canvas.addEventListener("pointerdown", playAgain);
  canvas.addEventListener("pointermove", ({ offsetX }) => {
    movePaddle((offsetX / canvas.clientWidth) * WIDTH);
  });
}

listen();
serve("Steer with the arrow keys, or the pointer.");
requestAnimationFrame(frame);
