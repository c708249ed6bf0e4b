#include "examples/editor/darkroom.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>

namespace editor {

using host::check, host::highlights;

namespace {

constexpr float least_preview_scale = 3;  // under it, the photosites in view are few enough to rebuild

}  // namespace

Darkroom::Darkroom(const Photograph& photograph, const Edit& edit, const std::filesystem::path& cache)
    : stages_(photograph), levels_(new unclip_levels{.size = sizeof(unclip_levels)}), input_(photograph.input) {
  const unclip_view counts = stages_.counts();
  check(highlights().find_levels(piece_.get(), stages_.queue(), &input_, &photograph.declared, &counts, levels_.get()));
  input_.levels = levels_.get();
  for (int colour = 0; colour < 3; ++colour)
    input_.saturation[colour] = levels_->clip[colour] - photograph.declared.black[colour];
  change(edit);
  load_analysis(cache);
  analyse_if_needed();
  if (analyses_ > 0) save_analysis(cache);
}

void Darkroom::change(const Edit& edit) {
  std::ranges::copy(edit.balance, input_.balance);
  highlights().commit_params(piece_.get(), &edit.params, &input_);
}

Picture Darkroom::picture_of(const auto& call, const auto& result) {
  stages_.finish();
  const auto start = std::chrono::steady_clock::now();
  check(call());
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const Image& image = result();
  return {image.roi.width, image.roi.height, stages_.download(image), taken.count()};
}

Picture Darkroom::show(const Viewport& viewport) {
  if (viewport.scale < least_preview_scale) return render(viewport);
  analyse_if_needed();
  const Image small =
      stages_.develop(stages_.balance(stages_.needed_for(viewport), std::to_array(input_.balance)), viewport);
  const unclip_view view = small.view();
  return picture_of([&] { return highlights().preview(piece_.get(), viewport.scale, &view, &view); },
                    [&]() -> const Image& { return small; });
}

Picture Darkroom::render(const Viewport& viewport) {
  analyse_if_needed();
  const Image mosaic = stages_.balance(stages_.needed_for(viewport), std::to_array(input_.balance));
  const auto rebuild = [&] {
    return highlights().process_cl(piece_.get(), stages_.queue(), mosaic.values(), mosaic.values(), mosaic.roi,
                                   mosaic.roi);
  };
  return picture_of(rebuild, [&] { return stages_.develop(mosaic, viewport); });
}

Picture Darkroom::certainty(highlights_roi roi) {
  analyse_if_needed();
  const Image mask = stages_.new_image(roi, 1);
  const unclip_view view = mask.view();
  return picture_of([&] { return highlights().render_certainty(highlights().analysis(piece_.get()), &view); },
                    [&]() -> const Image& { return mask; });
}

void Darkroom::analyse_if_needed() {
  if (highlights().analysis(piece_.get()) != nullptr) return;
  const Image mosaic = stages_.balance({0, 0, input_.width, input_.height}, std::to_array(input_.balance));
  const unclip_view frame = mosaic.view();
  check(highlights().analyse(piece_.get(), stages_.queue(), &frame));
  ++analyses_;
}

void Darkroom::load_analysis(const std::filesystem::path& cache) {
  if (!exists(cache)) return;
  std::vector<char> bytes(file_size(cache));
  std::ifstream(cache, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  const unclip_status status = highlights().load(piece_.get(), stages_.queue(), bytes.data(), bytes.size());
  if (status != UNCLIP_STALE) return check(status);
  std::printf("analysing again, since %s\n", highlights().error_message());
}

void Darkroom::save_analysis(const std::filesystem::path& cache) const {
  std::size_t size = 0;
  check(highlights().save(piece_.get(), nullptr, &size));
  std::vector<char> bytes(size);
  check(highlights().save(piece_.get(), bytes.data(), &size));
  std::ofstream(cache, std::ios::binary).write(bytes.data(), std::ssize(bytes));  // half a file would be refused
}

}  // namespace editor
