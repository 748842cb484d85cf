// A ball that falls and bounces, and jumps when it is kicked.

// Lengths are in pixels, with y pointing down. Times are in seconds.
const WIDTH = 640;
const HEIGHT = 360;
const FLOOR = 330;
const RADIUS = 20;
const KICK_SPEED = 600;
const LONGEST_STEP = 0.05;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const ball = { y: 70, speed: 0 };

/** @param {number} dt The time since the last frame. */
function update(dt) {
  // The share of its speed that the ball keeps in a bounce.
  const bounce = 0.85;

  ball.speed += playdoc.params.gravity * dt;
  ball.y += ball.speed * dt;
  if (ball.y < RADIUS || ball.y > FLOOR - RADIUS) {
    ball.y = Math.min(Math.max(ball.y, RADIUS), FLOOR - RADIUS);
    ball.speed *= -bounce;
  }
  playdoc.values.height = FLOOR - RADIUS - ball.y;
}

function draw() {
  pen.fillStyle = "#1c2333";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = "#3a4560";
  pen.fillRect(0, FLOOR, WIDTH, HEIGHT - FLOOR);
  pen.fillStyle = "#ffb454";
  pen.beginPath();
  pen.arc(WIDTH / 2, ball.y, RADIUS, 0, 2 * Math.PI);
  pen.fill();
}

function kick() {
  ball.speed = -KICK_SPEED;
}

addEventListener("pointerdown", kick);
addEventListener("keydown", (event) => {
  if (event.code === "Space") kick();
});

/** @type {number | undefined} */
let lastTime;
requestAnimationFrame(function frame(time) {
  update(Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP));
  lastTime = time;
  draw();
  requestAnimationFrame(frame);
});
