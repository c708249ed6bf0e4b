// The fixed parts of a report's page, in order. The cards come last, so that the rest works while they load.
#pragma once

#include <string_view>

namespace unclip::batch {

inline constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>unclip report</title>
<style>
body { max-width: 76rem; margin: auto; padding: 1rem; color-scheme: dark;
       background: #202020; color: #ddd; font: 15px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
header li { color: #f99; }
h1 { font-size: 1.4rem; }
h2 { margin: 0; font-size: 1rem; }
article { display: grid; grid-template-columns: 2fr 1fr; gap: .6rem 1.2rem; margin-top: 1.2rem; padding-top: .8rem;
          border-top: 1px solid #444; content-visibility: auto; contain-intrinsic-size: auto 38rem; }
article[hidden] { display: none; }
h2, .doubt, .close-ups { grid-column: 1 / -1; }
.doubt { margin: 0; padding-left: .5rem; border-left: .3rem solid; color: #fc6; }
@media (max-width: 44rem) { article { grid-template-columns: 1fr; } }
img { display: block; width: 100%; max-height: 80vh; object-fit: contain; }
figure { margin: 0; }
figcaption, dt, label, th { color: #aaa; }
.pair { display: grid; filter: brightness(var(--gain)); }
.pair img { grid-area: 1 / 1; }
.pair img + img { clip-path: inset(0 0 0 var(--split, 50%)); }
.close-ups, .close-ups div { display: flex; flex-wrap: wrap; gap: .6rem 1.2rem; }
.close-ups div { gap: 2px; }
.close-ups img { width: auto; max-height: none; }
label { display: flex; gap: .6rem; margin-top: .4rem; white-space: nowrap; }
label[hidden] { display: none; }
label.split { flex-wrap: wrap; justify-content: space-between; row-gap: 0; }
input[type=range] { flex: 1; margin: 0; }
input[type=search] { min-width: 0; }
.split input { flex-basis: 100%; }
output { width: 5.5rem; text-align: right; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem .8rem; }
dd { margin: 0; }
table { margin-top: 1.2rem; }
th, td { padding-right: 1.2rem; text-align: left; }
</style>
<script>
function filter() {
  const name = document.querySelector('[name=search]').value.toLowerCase();
  const onlyDoubtful = document.querySelector('[name=doubtful]').checked;
  for (const card of document.querySelectorAll('article')) {
    card.hidden = !card.querySelector('h2').textContent.toLowerCase().includes(name) ||
                  (onlyDoubtful && !card.querySelector('.doubt'));
  }
}
const controls = {
  split(input, card) { card.style.setProperty('--split', input.value + '%'); },
  exposure(input, card) {
    card.style.setProperty('--gain', 2 ** ((Number(card.dataset.stops) + input.valueAsNumber) / card.dataset.gamma));
    card.querySelector('output').value = input.valueAsNumber.toFixed(1) + ' stops';
  },
  search: filter,
  doubtful: filter,
};
addEventListener('input', ({target}) => controls[target.name](target, target.closest('article')));
addEventListener('DOMContentLoaded', filter);
</script>
)";

inline constexpr std::string_view page_header = R"(<header>
<h1>unclip: {summary}</h1>
<ul>{failures}</ul>
<label>Show names with <input type="search" name="search"></label>
<label {hidden}><input type="checkbox" name="doubtful"> Show only those that deserve a look ({doubtful})</label>
</header>
)";

inline constexpr std::string_view page_card =
    R"(<article style="--gain: {gain:.4f}" data-stops="{stops}" data-gamma="{gamma}">
<h2>{name}</h2>{doubts}
<div>
<div class="pair">{left}{right}</div>
<label class="split"><input type="range" name="split" value="50"><span>{left_caption}</span><span>{right_caption}</span></label>
<label>Exposure <input type="range" name="exposure" min="-5" max="2" step="0.1" value="{exposure}"><output>{exposure:.1f} stops</output></label>
</div>
<div><figure>{beside}<figcaption>{beside_caption}</figcaption></figure><dl>{facts}</dl></div>
<div class="close-ups">{close_ups}</div>
</article>
)";

}  // namespace unclip::batch
