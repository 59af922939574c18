/** What is wrong with pictures and pieces, and notes on a restored picture. */

/** @type {import("../index.js").Phrases} */
export default {
  // Pictures and ZIPs.
  not_picture: ["", "这不是可以读取的图片。", "這不是可以讀取的圖片。"],
  empty_picture_file: ["", "文件是空的。", "檔案是空的。"],
  damaged_picture: ["", "图片已损坏或不完整。", "圖片已損壞或不完整。"],
  no_pixels: ["", "图片里没有像素。", "圖片裡沒有像素。"],
  picture_too_large: [
    "",
    "图片有 {width} × {height} 像素，超过了 {limit} 百万像素的上限。",
    "圖片有 {width} × {height} 像素，超過了 {limit} 百萬像素的上限。",
  ],
  picture_far_too_large: [
    "",
    "图片超过了 {limit} 百万像素的上限。",
    "圖片超過了 {limit} 百萬像素的上限。",
  ],
  picture_memory: ["", "内存不足，无法读取这张图片。", "記憶體不足，無法讀取這張圖片。"],
  picture_metadata: [
    "",
    "图片附带的资料超过了 {limit} MB 的上限。",
    "圖片附帶的資料超過了 {limit} MB 的上限。",
  ],
  rare_variant: ["", "不支持这种 {format}，请另存为 PNG。", "不支援這種 {format}，請另存為 PNG。"],
  needs_heic: [
    "",
    "读取 HEIC 图片需要安装 tilewright[heic]。",
    "讀取 HEIC 圖片需要安裝 tilewright[heic]。",
  ],
  zip_too_many: [
    "",
    "ZIP 里的文件超过了 {limit} 个的上限。",
    "ZIP 裡的檔案超過了 {limit} 個的上限。",
  ],
  zip_too_large: [
    "",
    "ZIP 里的图片超过了每张 {each} MB、总共 {limit} MB 的上限。",
    "ZIP 裡的圖片超過了每張 {each} MB、總共 {limit} MB 的上限。",
  ],
  zip_locked: ["", "ZIP 有密码，请先解压。", "ZIP 有密碼，請先解壓。"],
  zip_method: ["", "不支持这种压缩方式，请先解压。", "不支援這種壓縮方式，請先解壓。"],
  no_picture_files: ["", "里面没有图片。", "裡面沒有圖片。"],
  pixel_range: ["", "像素值必须在 0 到 65535 之间。", "像素值必須在 0 到 65535 之間。"],
  cannot_encode: [
    "",
    "{width} × {height} 像素的图片无法存为 {format}。",
    "{width} × {height} 像素的圖片無法存為 {format}。",
  ],

  // Pieces that cannot be read.
  no_grid: [
    "no pieces were found in this picture.",
    "在这张图片里没有找到碎片。",
    "在這張圖片裡沒有找到碎片。",
  ],
  no_grid_with_gap: [
    "no grid with gaps of {gap} pixels fits; check the gap and the piece size.",
    "间隙为 {gap} 像素时找不到合适的网格，请检查间隙和碎片尺寸。",
    "間隙為 {gap} 像素時找不到合適的格線，請檢查間隙和碎片尺寸。",
  ],
  sheet_too_long: [
    "the grid is found only on a sheet of up to {limit} pixels each way.",
    "只能识别边长在 {limit} 像素以内的图片。",
    "只能辨識邊長在 {limit} 像素以內的圖片。",
  ],
  box_outside: [
    "the box does not lie within the picture.",
    "方框超出了图片的范围。",
    "方框超出了圖片的範圍。",
  ],
  not_box: ["the box is empty.", "方框是空的。", "方框是空的。"],
  grid_too_large: [
    "",
    "{picture} 的图片放不下 {rows} 行 {cols} 列、每块 {piece} 像素的碎片。",
    "{picture} 的圖片放不下 {rows} 列 {cols} 欄、每片 {piece} 像素的碎片。",
  ],
  pieces_too_small: [
    "",
    "这样切出的碎片只有 {piece} 像素，每边至少要 {least} 像素。",
    "這樣切出的碎片只有 {piece} 像素，每邊至少要 {least} 像素。",
  ],
  piece_too_small: [
    "",
    "碎片只有 {size} 像素，每边至少要 {least} 像素。",
    "碎片只有 {size} 像素，每邊至少要 {least} 像素。",
  ],
  piece_too_large: ["", "{name} 比其他碎片大得多。", "{name} 比其他碎片大得多。"],
  pieces_too_large: [
    "",
    "碎片总共超过了 {limit} 百万像素的上限。",
    "碎片總共超過了 {limit} 百萬像素的上限。",
  ],
  too_many_pieces: [
    "",
    "碎片有 {count} 块，超过了 {limit} 块的上限。",
    "碎片有 {count} 片，超過了 {limit} 片的上限。",
  ],
  no_pieces: ["", "没有碎片。", "沒有碎片。"],
  odd_piece: [
    "",
    "{name} 是 {size} 像素，其他碎片却是 {usual}。碎片必须是大小相近的矩形。",
    "{name} 是 {size} 像素，其他碎片卻是 {usual}。碎片必須是大小相近的矩形。",
  ],
  wrong_piece_count: [
    "",
    "{rows} 行 {cols} 列需要 {cells} 块，这里有 {count} 块。",
    "{rows} 列 {cols} 欄需要 {cells} 片，這裡有 {count} 片。",
  ],
  not_piece_size: [
    "{value} is not a piece size.",
    "{value} 不是碎片尺寸。",
    "{value} 不是碎片尺寸。",
  ],
  gap_without_sheet: [
    "loose pieces have no gap between them.",
    "零散的碎片之间没有间隙。",
    "零散的碎片之間沒有間隙。",
  ],
  box_without_sheet: [
    "a box is for a sheet, and these pieces are loose.",
    "方框只适用于整张图片，这些却是零散的碎片。",
    "方框只適用於整張圖片，這些卻是零散的碎片。",
  ],
  cuts_overlap: ["the pieces lie on each other.", "碎片互相重叠了。", "碎片互相重疊了。"],
  pin_sideways: [
    "a pinned piece lies sideways in its cell.",
    "有一块固定的碎片横在格子里，放不下。",
    "有一片固定的碎片橫在格子裡，放不下。",
  ],

  // Notes on a restored picture.
  weak_grid: [
    "The piece size is uncertain: it may be {sizes}. Choose another under “Grid”.",
    "碎片尺寸不太确定，可能是 {sizes}。可以在“网格”里改选。",
    "碎片尺寸不太確定，可能是 {sizes}。可以在「格線」裡改選。",
  ],
  cuts_remain: [
    "Cuts remain within the pieces, which may really be {size} pixels. Try that under “Grid”.",
    "碎片内部还有切口，实际尺寸可能是 {size} 像素。可以在“网格”里试试。",
    "碎片內部還有切口，實際尺寸可能是 {size} 像素。可以在「格線」裡試試。",
  ],
  stray_cuts: [
    "Straight edges cross the pieces. If they are cuts, correct the size under “Grid”.",
    "有直线穿过碎片，可能是切口。如果是，请在“网格”里修正。",
    "有直線穿過碎片，可能是切口。如果是，請在「格線」裡修正。",
  ],
  try_rotate: [
    "Many pieces fit better when turned: try “Turned pieces”.",
    "碎片可能被旋转过，请试试“碎片有旋转”。",
    "碎片可能被旋轉過，請試試「碎片有旋轉」。",
  ],
  frame_in_doubt: [
    "The pieces join, but the picture may be shifted round its frame. If it is, use “Shift”.",
    "碎片都接上了，但整张图可能错位了。如果是，请用“平移”工具调整。",
    "碎片都接上了，但整張圖可能錯位了。如果是，請用「平移」工具調整。",
  ],
  may_be_reversed: [
    "This may be the mirror image. If it is, use “Mirror”.",
    "结果可能是左右或上下颠倒的。如果是，请用“镜像”。",
    "結果可能是左右或上下顛倒的。如果是，請用「鏡像」。",
  ],
  reference_differs: [
    "The pieces are not like the reference, so it was not used. It must show the whole picture, and little else.",
    "参考图与碎片对不上，所以没有使用。参考图应当恰好是整张图片。",
    "參考圖與碎片對不上，所以沒有使用。參考圖應當恰好是整張圖片。",
  ],
  nothing_joins: ["", "碎片之间的画面接不上。", "碎片之間的畫面接不上。"],
  not_scrambled: ["", "这张图片看起来没有被打乱。", "這張圖片看起來沒有被打亂。"],
  rectangles_only: [
    "",
    "只能复原切成同样大小的矩形再打乱的图片，不支持带凸凹的碎片或实物拼图的照片。",
    "只能復原切成同樣大小的矩形再打亂的圖片，不支援帶凸凹的碎片或實物拼圖的照片。",
  ],
  fewer_pictures: ["", "只找到 {found} 张图片。", "只找到 {found} 張圖片。"],
  files_left_out: [
    "",
    "这些文件太大，不像碎片，已略过：{names}。",
    "這些檔案太大，不像碎片，已略過：{names}。",
  ],
  pieces_sideways: [
    "",
    "有 {count} 块是横放的，所以碎片可能都被旋转过。",
    "有 {count} 片是橫放的，所以碎片可能都被旋轉過。",
  ],
  pieces_resized: [
    "",
    "碎片大小略有不同，已统一为 {size}。",
    "碎片大小略有不同，已統一為 {size}。",
  ],
  margin_left_out: [
    "",
    "已略过边缘：宽 {width} 像素，高 {height} 像素。",
    "已略過邊緣：寬 {width} 像素，高 {height} 像素。",
  ],
  sheet_clipped: [
    "",
    "图片少了 {count} 像素，已用最外侧的像素补齐。",
    "圖片少了 {count} 像素，已用最外側的像素補齊。",
  ],
  blank_cells: ["", "最后 {count} 格是空白的，已略过。", "最後 {count} 格是空白的，已略過。"],
  strips_lined_up: [
    "",
    "纸条已上下对齐，最多移动了 {pixels} 像素。",
    "紙條已上下對齊，最多移動了 {pixels} 像素。",
  ],
  damaged_zip: ["the ZIP is damaged or cut short.", "ZIP 已损坏或不完整。", "ZIP 已損壞或不完整。"],
};
