/** Refusals of any request or text. */

/** @type {import("../index.js").Phrases} */
export default {
  // Parts of other messages.
  row: ["", "第 {row} 行", "第 {row} 列"],
  row_on_line: ["", "第 {row} 行", "第 {row} 列"],
  tile_place: ["", "第 {row} 行第 {col} 列", "第 {row} 列第 {col} 欄"],
  tile_number: ["", "第 {number} 个方块", "第 {number} 個方塊"],
  the_blank: ["", "空格", "空格"],

  // Requests and numbers.
  busy: ["", "排队的求解太多了，请稍后再试。", "排隊的求解太多了，請稍後再試。"],
  many_uploads: ["", "同时上传的太多了，请稍后再试。", "同時上傳的太多了，請稍後再試。"],
  large_request: ["", "内容超过了 {megabytes} MB 的上限。", "內容超過了 {megabytes} MB 的上限。"],
  slow_request: ["", "上传超过了 {seconds} 秒。", "上傳超過了 {seconds} 秒。"],
  no_token: [
    "",
    "请打开“tilewright play”显示的链接，它带有令牌。",
    "請開啟「tilewright play」顯示的連結，它帶有權杖。",
  ],
  not_whole: ["", "{value} 不是整数。", "{value} 不是整數。"],
  not_choice: [
    "",
    "{value} 无效，只能是 {choices} 之一。",
    "{value} 無效，只能是 {choices} 之一。",
  ],
  too_low: ["", "{value} 太小了，至少是 {least}。", "{value} 太小了，至少是 {least}。"],
  too_high: ["", "{value} 太大了，最多是 {most}。", "{value} 太大了，最多是 {most}。"],
  unknown_key: ["", "无法识别 {key}。", "無法辨識 {key}。"],
  mistyped_key: ["", "无法识别 {key}，是不是 {nearest}？", "無法辨識 {key}，是不是 {nearest}？"],
  newer_version: [
    "",
    "这是第 {version} 版的格式，需要更新 Tilewright。",
    "這是第 {version} 版的格式，需要更新 Tilewright。",
  ],
  not_number: ["", "{value} 不是数字。", "{value} 不是數字。"],
  not_flag: ["", "{value} 无效，只能是 true 或 false。", "{value} 無效，只能是 true 或 false。"],
  jit_disabled: [
    "",
    "求解器需要编译，请取消环境变量 NUMBA_DISABLE_JIT。",
    "求解器需要編譯，請取消環境變數 NUMBA_DISABLE_JIT。",
  ],

  // Text.
  not_text: ["this is not a text file.", "这不是文本文件。", "這不是文字檔案。"],
  no_byte_order: [
    "the text's encoding is unclear; save it as UTF-8.",
    "无法确定文本的编码，请另存为 UTF-8。",
    "無法確定文字的編碼，請另存為 UTF-8。",
  ],
  bad_json: ["", "JSON 格式有误。", "JSON 格式有誤。"],
  json_key_twice: ["", "JSON 里 {key} 出现了两次。", "JSON 裡 {key} 出現了兩次。"],
  json_too_deep: ["", "括号嵌套超过了 {limit} 层。", "括號巢狀超過了 {limit} 層。"],
  empty_text: ["", "文本是空的。", "文字是空的。"],
  several_boards: ["", "文本里有多个布局，请一次只给一个。", "文本里有多個布局，請一次只給一個。"],
  too_many_characters: [
    "",
    "文本超过了 {limit} 个字符的上限。",
    "文字超過了 {limit} 個字元的上限。",
  ],
  too_many_lines: ["", "文本超过了 {limit} 行的上限。", "文字超過了 {limit} 行的上限。"],
  uneven_row: [
    "",
    "{row}有 {cells} 格，其他行却有 {width} 格。",
    "{row}有 {cells} 格，其他列卻有 {width} 格。",
  ],
  board_not_object: [
    "",
    "JSON 布局必须是用花括号括起来的对象。",
    "JSON 布局必須是用大括號括起來的物件。",
  ],
  json_number_too_long: [
    "",
    "JSON 里有一个 {digits} 位的数字，太长了。",
    "JSON 裡有一個 {digits} 位的數字，太長了。",
  ],
  wrong_encoding: [
    "the text's encoding is unclear; save it as UTF-8.",
    "无法确定文本的编码，请另存为 UTF-8。",
    "無法確定文字的編碼，請另存為 UTF-8。",
  ],
};
