#include "files/develop/colour_space.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace unclip::files {
namespace {

/// The deleter's type, whatever it returns.
template <class Object, class Result>
std::unique_ptr<Object, Result (*)(Object*)> owned(Object* object, Result (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

std::shared_ptr<void> open_profile(const std::string& bytes) {
  void* const profile = bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), bytes.size());
  return profile == nullptr ? nullptr : std::shared_ptr<void>(profile, cmsCloseProfile);
}

cmsToneCurve* make_curve(float gamma) {
  constexpr int with_linear_toe = 4;
  constexpr std::array srgb = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return gamma == 0 ? cmsBuildParametricToneCurve(nullptr, with_linear_toe, srgb.data())
                    : cmsBuildGamma(nullptr, gamma);
}

}  // namespace

Matrix rgb_to_xyz(const Chromaticities& chromaticities) {
  const auto [rx, ry, gx, gy, bx, by, wx, wy] = chromaticities;
  const Matrix primaries = {{{rx, gx, bx}, {ry, gy, by}, {1 - rx - ry, 1 - gx - gy, 1 - bx - by}}};
  return product(primaries, diagonal(transform(inverse(primaries), {wx / wy, 1, (1 - wx - wy) / wy})));
}

std::string icc_profile(const ColourSpace& space, Encoding encoding) {
  const auto [rx, ry, gx, gy, bx, by, wx, wy] = space.chromaticities;
  const cmsCIExyY white = {wx, wy, 1};
  const cmsCIExyYTRIPLE primaries = {{rx, ry, 1}, {gx, gy, 1}, {bx, by, 1}};
  const auto curve = owned(make_curve(encoding == Encoding::linear ? 1 : space.gamma), cmsFreeToneCurve);
  const std::array curves = {curve.get(), curve.get(), curve.get()};
  const auto profile = owned(cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile);

  const auto title = owned(cmsMLUalloc(nullptr, 1), cmsMLUfree);
  cmsMLUsetASCII(title.get(), "en", "US",
                 (std::string(space.title) + (encoding == Encoding::linear ? ", linear" : "")).c_str());
  cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, title.get());

  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile.get(), nullptr, &size);
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  constexpr std::string_view start_of_2000("\x07\xD0\0\1\0\1\0\0\0\0\0\0", 12);
  return bytes.replace(24, start_of_2000.size(), start_of_2000);  // in place of today, so that outputs repeat
}

// A profile's primaries are adapted to the white that they add up to.
std::optional<Chromaticities> chromaticities_of(const std::string& icc_profile) {
  const std::shared_ptr<void> profile = open_profile(icc_profile);
  if (!profile) return std::nullopt;
  std::array<cmsCIEXYZ, 4> points{};
  for (int i = 0; const cmsTagSignature name : {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag}) {
    const auto* primary = static_cast<const cmsCIEXYZ*>(cmsReadTag(profile.get(), name));
    if (primary == nullptr) return std::nullopt;
    points[i++] = *primary;
    points[3] = {points[3].X + primary->X, points[3].Y + primary->Y, points[3].Z + primary->Z};
  }
  Chromaticities result;
  for (int i = 0; const auto& [x, y, z] : points) {
    result[i++] = static_cast<float>(x / (x + y + z));
    result[i++] = static_cast<float>(y / (x + y + z));
  }
  return result;
}

std::optional<ToneCurves> ToneCurves::of(const std::string& icc_profile) {
  ToneCurves found;
  found.profile_ = open_profile(icc_profile);
  if (!found.profile_) return std::nullopt;
  bool is_straight = true;
  for (int colour = 0; const cmsTagSignature name : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
    const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(found.profile_.get(), name));
    if (curve == nullptr) return std::nullopt;
    is_straight = is_straight && cmsIsToneCurveLinear(curve) != 0;
    found.curves_.at(colour++) = curve;
  }
  return is_straight ? std::nullopt : std::optional(found);
}

float ToneCurves::decode(int colour, float value) const {
  if (!std::isfinite(value)) return value;
  const auto* curve = static_cast<const cmsToneCurve*>(curves_.at(colour));
  const float magnitude = std::abs(value), light = cmsEvalToneCurveFloat(curve, magnitude);
  // A curve that is a table ends at 1. It goes on as the power that it resembles.
  const bool has_ended = magnitude > 1 && light <= 1;
  return std::copysign(has_ended ? std::pow(magnitude, -std::log2(cmsEvalToneCurveFloat(curve, 0.5F))) : light, value);
}

}  // namespace unclip::files
