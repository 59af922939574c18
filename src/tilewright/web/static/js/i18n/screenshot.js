/** Reading a screenshot, and following its solution. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "tab.screenshot": ["From a screenshot", "截图求解", "截圖求解"],
  "shot.title": ["From a screenshot", "截图求解", "截圖求解"],
  "shot.lead": [
    "Stuck on a sliding picture puzzle in some game? Get the moves that solve it.",
    "在别的游戏里被滑块拼图卡住了？这里给出解法。",
    "在別的遊戲裡被滑塊拼圖卡住了？這裡給出解法。",
  ],
  "shot.drop": [
    "Paste or drop a screenshot that shows the whole board.",
    "粘贴或拖入一张截图，要能看到整个棋盘。",
    "貼上或拖入一張截圖，要能看到整個棋盤。",
  ],
  "shot.choose": ["Choose a screenshot", "选择截图", "選擇截圖"],
  "shot.notAPicture": ["That is not a picture.", "这不是图片。", "這不是圖片。"],
  "shot.check": ["Check what was read", "请核对识别结果", "請核對辨識結果"],
  "shot.yours": ["Your screenshot", "你的截图", "你的截圖"],
  "shot.nw": ["Top left corner", "左上角", "左上角"],
  "shot.ne": ["Top right corner", "右上角", "右上角"],
  "shot.sw": ["Bottom left corner", "左下角", "左下角"],
  "shot.se": ["Bottom right corner", "右下角", "右下角"],
  "shot.markGap": [
    "The gap is in row {row}, column {col}",
    "空格在第 {row} 行第 {col} 列",
    "空格在第 {row} 列第 {col} 欄",
  ],
  "shot.reading": ["Reading…", "正在识别…", "正在辨識…"],
  "shot.sure": ["Read, and sure of it", "已识别，很有把握", "已辨識，很有把握"],
  "shot.unsure": ["Read, but not sure", "已识别，但没有把握", "已辨識，但沒有把握"],
  "shot.corrected": ["As you corrected it", "已按你的修改", "已按你的修改"],
  "shot.unread": ["Not read", "未能识别", "未能辨識"],
  "shot.unsolvable": ["No solution", "无解", "無解"],
  "shot.badDeal": [
    "The game dealt a board that cannot be finished. Ask it for a new one.",
    "游戏给出的这个布局无法完成，请让它重新打乱。",
    "遊戲給出的這個布局無法完成，請讓它重新打亂。",
  ],
  "shot.badSwap": [
    "No moves lead to this picture. Two more tiles may need swapping.",
    "怎么走都拼不成这幅图，也许还有两块需要对调。",
    "怎麼走都拼不成這幅圖，也許還有兩塊需要對調。",
  ],
  "shot.go": ["Show the moves", "显示走法", "顯示走法"],
  "shot.finished": ["The picture as it will be", "拼好后的样子", "拼好後的樣子"],
  "shot.swapHelp": [
    "If two tiles are in the wrong places, tap both to swap them.",
    "如果有两块位置不对，依次点击它们即可对调。",
    "如果有兩塊位置不對，依序點選它們即可對調。",
  ],
  "shot.board": ["The board", "棋盘", "棋盤"],
  "shot.boardHelp": [
    "On the screenshot, drag the corners to fit the board, and tap the gap to mark it.",
    "在截图上拖动四角对准棋盘，点击空格来标记它。",
    "在截圖上拖曳四角對準棋盤，點選空格來標記它。",
  ],
  "shot.findAgain": ["Find it again", "重新查找", "重新尋找"],
  "shot.reference": ["Add the finished picture", "添加完整的原图", "加入完整的原圖"],
  "follow.left": [
    "{n} move left. Tap here or press Space.|{n} moves left. Tap here or press Space.",
    "还剩 {n} 步。点这里或按空格键继续。",
    "還剩 {n} 步。點這裡或按空白鍵繼續。",
  ],
  "shot.another": ["New screenshot", "换一张截图", "換一張截圖"],
};
