// What sets the platforms apart. Each also has its entry scripts in entry/, and a report format of its name.
import { type Text, text } from "../base/text.ts";
import type { FormatName } from "../report/formats.ts";

export interface Platform {
  /** Whether it takes a zip or a folder. */
  readonly container: "zip" | "folder";
  /** The most that it fetches. */
  readonly maxBytes?: number;
  /** Whether students can read the export, which then holds no hidden check. */
  readonly isPublic?: boolean;
  /** Files to write beside the result, by format. */
  readonly companions?: Readonly<Record<string, FormatName>>;
  /** The result for the grader's own failure. It never holds a score. */
  notGraded(message: string): object;
  /** The longest that it lets a job run. */
  readonly maxSeconds: number;
  /** What a job may take there before and after the student's code runs. */
  readonly ownSeconds: number;
  /** What the instructor does with the export, and a setting to copy. */
  nextSteps(needs: Needs): readonly Text[];
  setting?(needs: Needs): object;
}

/** What an export asks of its platform. */
export interface Needs {
  /** For a whole job. */
  readonly seconds: number;
  readonly hasRequirements: boolean;
}

/** To unpack the grader, start the hosts and write the result, on half a processor. */
const START_SECONDS = 60;
/** What autograder.py allows for installing Python's packages. */
const INSTALL_SECONDS = 180;
const GRADESCOPE_STEP = 600;
const OWN_IMAGE = "YOUR-ACCOUNT/toolgrade-node";

const BUILD = `docker build --platform linux/amd64 --push -t ${OWN_IMAGE} .`;
const BUILD_IMAGE = text(
  `Python submissions need packages, and a job there has no network. So publish an image that has them, once: in the export's folder, with your Docker Hub account, run \`${BUILD}\``,
  `Python 作业需要软件包，而那里的评分任务没有网络。因此请先发布一个装有这些包的镜像（只需一次）：在导出的文件夹中，换上你的 Docker Hub 账号，运行 \`${BUILD}\``,
  `Python 作業需要套件，而那裡的評分工作沒有網路。因此請先發布一個裝有這些套件的映像檔（只需一次）：在匯出的資料夾中，換上你的 Docker Hub 帳號，執行 \`${BUILD}\``,
);

const TABLE = {
  gradescope: {
    container: "zip",
    notGraded: (message) => ({ output: message, output_format: "text" }),
    maxSeconds: 2400,
    ownSeconds: START_SECONDS,
    nextSteps({ seconds }) {
      const minutes = (Math.ceil(seconds / GRADESCOPE_STEP) * GRADESCOPE_STEP) / 60;
      return [
        text(
          `Upload it under Configure Autograder, with Ubuntu 22.04 or later as the base image. The autograder's timeout must be at least ${minutes} minutes.`,
          `请在 Configure Autograder 页面上传它，基础镜像选择 Ubuntu 22.04 或更新版本。评分超时时间至少设为 ${minutes} 分钟。`,
          `請在 Configure Autograder 頁面上傳它，基底映像檔選擇 Ubuntu 22.04 或更新版本。評分逾時時間至少設為 ${minutes} 分鐘。`,
        ),
      ];
    },
  },
  classroom50: {
    container: "folder",
    maxBytes: 10 * 2 ** 20,
    isPublic: true,
    companions: { "release-body.md": "markdown" },
    notGraded: (message) => ({ error: message }),
    maxSeconds: 900,
    ownSeconds: START_SECONDS + INSTALL_SECONDS,
    nextSteps: () => [
      text(
        "Commit it as CLASSROOM/autograders/ASSIGNMENT in your classroom50 repository. The assignment's runtime block needs:",
        "请把它作为 CLASSROOM/autograders/ASSIGNMENT 提交到你的 classroom50 仓库。作业的 runtime 设置中需要：",
        "請將它作為 CLASSROOM/autograders/ASSIGNMENT 提交到你的 classroom50 儲存庫。作業的 runtime 設定中需要：",
      ),
    ],
    setting: () => ({ node: "22" }),
  },
  prairielearn: {
    container: "folder",
    notGraded: (message) => ({ gradable: false, format_errors: message }),
    maxSeconds: 600,
    ownSeconds: START_SECONDS,
    nextSteps: ({ hasRequirements }) => [
      ...(hasRequirements ? [BUILD_IMAGE] : []),
      text(
        "Commit it as the question's tests folder. The question's info.json needs:",
        "请把它作为题目的 tests 文件夹提交。题目的 info.json 中需要：",
        "請將它作為題目的 tests 資料夾提交。題目的 info.json 中需要：",
      ),
    ],
    setting: ({ seconds, hasRequirements }) => ({
      gradingMethod: "External",
      externalGradingOptions: {
        image: hasRequirements ? OWN_IMAGE : "node:22",
        entrypoint: ["sh", "/grade/tests/run.sh"],
        timeout: seconds,
      },
    }),
  },
} satisfies Partial<Record<FormatName, Platform>>;

export type PlatformName = keyof typeof TABLE;
export const PLATFORMS: Readonly<Record<PlatformName, Platform>> = TABLE;

export const NOT_GRADED = text(
  "The grader could not do its work, so this submission has no score. That is not your program's fault: please tell your instructor.",
  "评分器未能完成工作，因此这次提交没有分数。这不是你的程序的问题，请告知老师。",
  "評分器未能完成工作，因此這次繳交沒有分數。這不是你的程式的問題，請告知老師。",
);

/** Where the work itself is why there is no score, handing in again may mend it. */
export const FOR_A_PERSON = text(
  "This submission has no score, which is not a zero. Mend what is named below and hand it in again, or ask your instructor to look at it.",
  "这次提交没有分数，但这不等于零分。请解决下面的问题后重新提交，或请老师查看。",
  "這次繳交沒有分數，但這不等於零分。請解決下面的問題後重新繳交，或請老師查看。",
);
