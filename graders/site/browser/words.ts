import { type Lang, type Text, text } from "../../base/text.ts";

const TEXTS = {
  language: text("Language", "语言", "語言"),
  motto: text("A request is not a result.", "请求不等于结果。", "請求不等於結果。"),
  welcome: text(
    "Write the code that stands between a model and its tools, and have it graded at once. There is nothing to install, and your work stays in this browser.",
    "编写模型与工具之间的那段代码，写完立刻评分。什么都不用安装，你的作业只保存在这个浏览器里。",
    "撰寫模型與工具之間的那段程式，寫完立刻評分。什麼都不用安裝，你的作業只儲存在這個瀏覽器裡。",
  ),
  way: text("request → execution → result", "请求 → 执行 → 结果", "請求 → 執行 → 結果"),
  lessonsDone: text("Lessons passed", "已通过的课程", "已通過的課程"),
  notStarted: text("Not graded yet", "还没有评分", "還沒有評分"),
  passed: text("Passed", "已通过", "已通過"),
  underWay: text("Under way", "进行中", "進行中"),
  partly: text("Part of it needs a computer", "有一部分需要在电脑上评分", "有一部分需要在電腦上評分"),
  due: text("Due", "截止", "截止"),
  assignment: text("Assignment", "作业说明", "作業說明"),
  noCommands: text(
    "Here you need no command and no installing: where the text says to grade, press Grade.",
    "在这里不用输入命令，也不用安装：说明里让你评分时，按“评分”即可。",
    "在這裡不用輸入指令，也不用安裝：說明裡要你評分時，按「評分」即可。",
  ),
  code: text("Your code", "你的代码", "你的程式"),
  editor: text(
    "To leave the editor, press Escape and then Tab.",
    "先按 Esc 再按 Tab 可离开编辑器。",
    "先按 Esc 再按 Tab 可離開編輯器。",
  ),
  starter: text("Programming language", "编程语言", "程式語言"),
  grade: text("Grade", "评分", "評分"),
  run: text("Run", "运行", "執行"),
  open: text("Open…", "打开…", "開啟…"),
  download: text("Download", "下载", "下載"),
  goBack: text("Go back to…", "恢复到…", "還原到…"),
  theStarter: text("The starter", "起始代码", "起始程式"),
  results: text("Results", "结果", "結果"),
  invitation: text(
    "Do the first TODO, then press Grade.",
    "完成第一个 TODO，然后按“评分”。",
    "完成第一個 TODO，然後按「評分」。",
  ),
  starting: text(
    "The grader is loading. You can read and type meanwhile.",
    "评分器正在加载，你可以先读题、写代码。",
    "評分器正在載入，你可以先讀題、寫程式。",
  ),
  working: text("Running your code…", "正在运行你的代码…", "正在執行你的程式…"),
  changed: text("Your code has changed since this grade.", "这次评分之后，代码有改动。", "這次評分之後，程式有改動。"),
  replay: text("Replay it", "重现", "重現"),
  showLine: text("Go to the line", "跳到这一行", "跳到這一行"),
  ownRequest: text("Send a request of your own", "自己发送一条请求", "自己送出一筆請求"),
  send: text("Send", "发送", "送出"),
  close: text("Close", "关闭", "關閉"),
  output: text("What your file printed", "文件的输出", "檔案的輸出"),
  right: text("Your program did what was expected.", "你的程序符合期望。", "你的程式符合預期。"),
  notGraded: text(
    "The grader could not do its work, so this is no grade. Your code is kept. Check the connection, and reload the page.",
    "评分器没能完成工作，所以这不是你的成绩。代码已经保存，请检查网络后刷新页面。",
    "評分器沒能完成工作，所以這不是你的成績。程式已經儲存，請檢查網路後重新整理頁面。",
  ),
  notSaved: text(
    "This browser is not keeping your work: its storage is full or switched off. Download your file before you leave.",
    "这个浏览器没有保存你的作业：存储空间已满或已被禁用。离开之前请先下载文件。",
    "這個瀏覽器沒有儲存你的作業：儲存空間已滿或已被停用。離開之前請先下載檔案。",
  ),
  notOpened: text(
    "Nothing was opened. A file must be text saved in UTF-8, or a Jupyter notebook:",
    "没有打开任何文件。文件必须是 UTF-8 编码的文本，或 Jupyter 笔记本：",
    "沒有開啟任何檔案。檔案必須是 UTF-8 編碼的文字，或 Jupyter 筆記本：",
  ),
  needsPackages: text(
    "This starter imports a Python package that a browser lacks. Here, use TypeScript, or only Python's own modules. Or download your file, and grade it on a computer.",
    "这份起始代码导入了浏览器里没有的 Python 包。在这里请改用 TypeScript，或只用 Python 自带的模块；也可以下载文件，到电脑上评分。",
    "這份起始程式匯入了瀏覽器裡沒有的 Python 套件。在這裡請改用 TypeScript，或只用 Python 內建的模組；也可以下載檔案，到電腦上評分。",
  ),
} satisfies Record<string, Text>;

export type Words = Readonly<Record<keyof typeof TEXTS, string>> & { readonly lang: Lang };

export const wordsIn = (lang: Lang): Words =>
  ({ ...Object.fromEntries(Object.entries(TEXTS).map(([key, each]) => [key, each[lang]])), lang }) as Words;
