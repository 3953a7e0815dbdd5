import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { Course, RIGHT, SQUARES } from "../classroom/run/course.ts";
import { CLI, type Files } from "../support/grading.ts";

export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const KEY = "sk-0123456789abcdefghij0123456789";
export const GRADES = "out/doubling";

const ASSIGNMENT = {
  lesson: "./lesson",
  due: "2020-10-05T23:59:00+08:00",
  late: { percentPerDay: 10 },
  manual: [{ id: "explains", title: "Explains itself", points: 5 }],
};

/** Ann is right. Bo and Cy square, for 6 of 10, and Cy is a day late. Each waits for 5 manual points. */
export async function gradedCourse(files: Files = {}): Promise<Course> {
  const course = new Course({
    "toolgrade.json": JSON.stringify({ formatVersion: 1, assignments: [ASSIGNMENT] }),
    "roster.csv": `student,name,submitted\nann,Ann Lee,\nbo,${MARKUP},\ncy,Cy Ruiz,2020-10-06T09:00:00+08:00\n`,
    "class/ann/work.py": `${RIGHT}API_KEY = "${KEY}"\n`,
    "class/ann/.env": "PASSWORD=kept-at-home",
    "class/bo/work.py": `# ${MARKUP}\n${SQUARES}`,
    "class/cy/work.py": SQUARES,
    ...files,
  });
  await gradeAgain(course);
  return course;
}

export async function gradeAgain(course: Course): Promise<void> {
  const { exitCode, stderr } = await course.batch("--lesson", "doubling", "--roster", "roster.csv");
  expect(exitCode, stderr).toBeLessThan(2);
}

interface Asking {
  readonly headers?: Record<string, string>;
  readonly body?: object;
}

/** The real command, on the course's results. */
export async function startReview(course: Course, ...flags: string[]) {
  const args = [CLI, "review", "out", "--no-open", "--by", "Dr Wu", ...flags];
  const child = execa(process.execPath, args, { cwd: course.folder, reject: false });
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await child;
  });
  const ended = child.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const url = new URL(line);

  /** Unlike `fetch`, it sends a path and a Host just as they are given. */
  async function ask(path: string, { headers, body }: Asking = {}) {
    const whole = path.startsWith("/") ? path : url.pathname + path;
    const sent = request({ host: url.hostname, port: url.port, path: whole, headers, method: body ? "POST" : "GET" });
    const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode as number, headers: response.headers, text };
  }
  return { url, child, ask };
}
