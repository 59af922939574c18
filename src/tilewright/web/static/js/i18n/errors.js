/** What the page itself finds wrong. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "error.title": ["That did not work", "出了点问题", "出了點問題"],
  "error.offline": [
    "The server does not answer. Is “tilewright play” still running?",
    "连不上服务器。“tilewright play”还在运行吗？",
    "連不上伺服器。「tilewright play」還在執行嗎？",
  ],
  "error.busy": [
    "The server has too many solves waiting. Try again in a moment.",
    "排队的求解太多了，请稍后再试。",
    "排隊的求解太多了，請稍後再試。",
  ],
  "error.fault": [
    "The server met a fault. Its terminal tells more.",
    "服务器出错了，详情请看终端。",
    "伺服器發生錯誤，詳情請看終端機。",
  ],
  "error.refused": ["Sorry: {reason}", "无法处理：{reason}", "無法處理：{reason}"],
  "error.tooLarge": [
    "That is more than the limit of {n} MB.",
    "文件超过了 {n} MB 的上限。",
    "檔案超過了 {n} MB 的上限。",
  ],
  "error.tooManyPhotos": [
    "A board takes at most {n} photos.",
    "一局最多用 {n} 张照片。",
    "一局最多用 {n} 張照片。",
  ],
  "error.boardSize": [
    "Rows and columns go from {min} to {max} here; this board has {rows} and {cols}.",
    "行数和列数须在 {min} 到 {max} 之间，这个布局是 {rows} 行 {cols} 列。",
    "列數和欄數須在 {min} 到 {max} 之間，這個布局是 {rows} 列 {cols} 欄。",
  ],
  "error.notAGame": [
    "This file is not an exported Tilewright game.",
    "这不是 Tilewright 导出的游戏文件。",
    "這不是 Tilewright 匯出的遊戲檔案。",
  ],
  "error.newerGame": [
    "This game has version {version}, and needs a newer Tilewright.",
    "这个游戏文件的版本是 {version}，需要更新 Tilewright。",
    "這個遊戲檔案的版本是 {version}，需要更新 Tilewright。",
  ],
  "error.damagedGame": [
    "This saved game is damaged: see its “{field}”.",
    "游戏文件已损坏：“{field}”有误。",
    "遊戲檔案已損毀：「{field}」有誤。",
  ],
  "error.unreadable": [
    "“{name}” cannot be read. Has it been moved or deleted?",
    "无法读取“{name}”，文件是否已被移动或删除？",
    "無法讀取「{name}」，檔案是否已被移動或刪除？",
  ],
  "error.notAPicture": [
    "“{name}” is not a picture that can be read.",
    "“{name}”不是可以读取的图片。",
    "「{name}」不是可以讀取的圖片。",
  ],
  "error.notForGame": [
    "“{name}” is not a picture, a board's text or an exported game.",
    "“{name}”不是图片、文本布局或导出的游戏。",
    "「{name}」不是圖片、文字布局或匯出的遊戲。",
  ],
  "error.emptyFolder": [
    "That folder has no files in it.",
    "这个文件夹里没有文件。",
    "這個資料夾裡沒有檔案。",
  ],
  "error.noPhotosHere": [
    "This game takes no pictures. Try the sliding puzzle or the jigsaw.",
    "这个游戏不用图片，请到滑块拼图或拼图里使用。",
    "這個遊戲不用圖片，請到滑塊拼圖或拼圖裡使用。",
  ],
  "error.needsLibrary": [
    "That needs the full app, “tilewright play”.",
    "这个功能需要完整版“tilewright play”。",
    "這個功能需要完整版「tilewright play」。",
  ],
  "error.noNetwork": [
    "The site cannot be reached. Check the connection.",
    "连不上网站，请检查网络。",
    "連不上網站，請檢查網路。",
  ],
  "library.otherNote": [
    "The solver has a further note ({code}).",
    "求解器另有一条说明（{code}），切换到英文可以查看。",
    "求解器另有一則說明（{code}），切換到英文可以查看。",
  ],
  "library.otherRefusal": [
    "the input cannot be used ({code}).",
    "输入有误（{code}）。切换到英文后再试一次，可以看到详细原因。",
    "輸入有誤（{code}）。切換到英文後再試一次，可以看到詳細原因。",
  ],
};
