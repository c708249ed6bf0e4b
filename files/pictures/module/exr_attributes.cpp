#include "files/pictures/module/exr_attributes.h"

#include <ImfFloatAttribute.h>
#include <ImfFloatVectorAttribute.h>
#include <ImfIntAttribute.h>
#include <ImfStandardAttributes.h>

#include <sstream>

#include "files/sidecars/xmp.h"
#include "files/tiff/exif.h"

namespace unclip::files {
namespace {

/// The names of tags whose numbers follow one another.
struct NameRun {
  Tags Metadata::*directory;
  const char* prefix;
  int first;
  const char* names;
};

constexpr NameRun name_runs[] = {
    {&Metadata::main, "", tag::description, "comments Make Model"},
    {&Metadata::main, "", tag::orientation, "Orientation"},
    {&Metadata::main, "", tag::software, "Software capDate"},
    {&Metadata::main, "", tag::artist, "Artist HostComputer"},
    {&Metadata::main, "", tag::copyright, "owner"},
    {&Metadata::exif, "", tag::exposure_time, "expTime"},
    {&Metadata::exif, "", tag::f_number, "aperture"},
    {&Metadata::exif, "Exif:", 34850, "ExposureProgram"},
    {&Metadata::exif, "Exif:", 34852, "SpectralSensitivity"},
    {&Metadata::exif, "Exif:", tag::iso, "PhotographicSensitivity"},
    {&Metadata::exif, "Exif:", 34864, "SensitivityType StandardOutputSensitivity RecommendedExposureIndex ISOSpeed"},
    {&Metadata::exif, "Exif:", tag::exif_version, "ExifVersion"},
    {&Metadata::exif, "Exif:", tag::date_taken, "DateTimeOriginal DateTimeDigitized"},
    {&Metadata::exif, "Exif:", 36880, "OffsetTime OffsetTimeOriginal OffsetTimeDigitized"},
    {&Metadata::exif, "Exif:", 37377,
     "ShutterSpeedValue ApertureValue BrightnessValue ExposureBiasValue MaxApertureValue SubjectDistance MeteringMode "
     "LightSource Flash FocalLength"},
    {&Metadata::exif, "Exif:", 37520, "SubsecTime SubsecTimeOriginal SubsecTimeDigitized"},
    {&Metadata::exif, "Exif:", 37888, "Temperature Humidity Pressure WaterDepth Acceleration CameraElevationAngle"},
    {&Metadata::exif, "Exif:", 40960, "FlashPixVersion ColorSpace"},
    {&Metadata::exif, "Exif:", 41483, "FlashEnergy"},
    {&Metadata::exif, "Exif:", 41486, "FocalPlaneXResolution FocalPlaneYResolution FocalPlaneResolutionUnit"},
    {&Metadata::exif, "Exif:", 41493, "ExposureIndex"},
    {&Metadata::exif, "Exif:", 41495, "SensingMethod"},
    {&Metadata::exif, "Exif:", 41985,
     "CustomRendered ExposureMode WhiteBalance DigitalZoomRatio FocalLengthIn35mmFilm SceneCaptureType GainControl "
     "Contrast Saturation Sharpness"},
    {&Metadata::exif, "Exif:", 41996, "SubjectDistanceRange"},
    {&Metadata::exif, "Exif:", 42016, "ImageUniqueID"},
    {&Metadata::exif, "Exif:", 42032,
     "CameraOwnerName BodySerialNumber LensSpecification LensMake LensModel LensSerialNumber"},
    {&Metadata::gps, "GPS:", 1,
     "LatitudeRef Latitude LongitudeRef Longitude AltitudeRef Altitude TimeStamp Satellites Status MeasureMode DOP "
     "SpeedRef Speed TrackRef Track ImgDirectionRef ImgDirection MapDatum DestLatitudeRef DestLatitude "
     "DestLongitudeRef DestLongitude DestBearingRef DestBearing DestDistanceRef DestDistance"},
    {&Metadata::gps, "GPS:", 29, "DateStamp Differential HPositioningError"}};

/// Calls `visit(directory, number, name)` for each tag that has a name.
void for_named_tags(Metadata& metadata, const std::function<void(Tags&, int, const std::string&)>& visit) {
  for (const NameRun& run : name_runs) {
    std::istringstream names(run.names);
    int number = run.first;
    for (std::string name; names >> name;) visit(metadata.*run.directory, number++, run.prefix + name);
  }
}

void add_tag(Imf::Header& header, const std::string& name, const Tag& tag) {
  const std::vector<double> numbers = tag.numbers();
  const bool is_whole = tag.type == Tag::uint8 || tag.type == Tag::uint16 || tag.type == Tag::uint32;
  if (numbers.empty()) {
    header.insert(name, Imf::StringAttribute(tag.as_text()));
  } else if (numbers.size() == 1 && is_whole) {
    header.insert(name, Imf::IntAttribute(static_cast<int>(std::min<double>(numbers[0], INT32_MAX))));
  } else if (numbers.size() == 1) {
    header.insert(name, Imf::FloatAttribute(static_cast<float>(numbers[0])));
  } else if (numbers.size() == 3) {
    header.insert(name, Imf::V3fAttribute(Imath::V3f(Imath::V3d(numbers[0], numbers[1], numbers[2]))));
  } else {
    header.insert(name, Imf::FloatVectorAttribute({numbers.begin(), numbers.end()}));
  }
}

void add_labels(Imf::Header& header, Labels labels) {
  for (const auto& [label, name] : {std::pair{"dc:title", "IPTC:ObjectName"},
                                    {"dc:subject", "Keywords"},
                                    {"dc:description", "comments"},
                                    {"dc:creator", "Artist"},
                                    {"dc:rights", "owner"}}) {
    std::string text;
    for (const LabelText& value : labels[label]) text += (text.empty() ? "" : "; ") + value.text;
    if (!text.empty()) header.insert(name, Imf::StringAttribute(text));
  }
  int stars = 0;
  if (labels.contains("xmp:Rating") && std::istringstream(labels["xmp:Rating"].front().text) >> stars)
    header.insert("IPTC:Rating", Imf::IntAttribute(stars));
}

}  // namespace

void add_attributes(Imf::Header& header, const PictureLabel& label) {
  Metadata metadata = read_exif(label.exif);
  for_named_tags(metadata, [&](const Tags& tags, int number, const std::string& name) {
    if (tags.contains(number)) add_tag(header, name, tags.at(number));
  });
  if (!label.xmp.empty()) add_labels(header, Xmp(label.xmp).labels());
  header.pixelAspectRatio() = label.pixel_aspect;
  if (label.chromaticities) {
    const auto [rx, ry, gx, gy, bx, by, wx, wy] = *label.chromaticities;
    Imf::addChromaticities(header, {{rx, ry}, {gx, gy}, {bx, by}, {wx, wy}});
  }
}

Metadata texts_of(const Imf::Header& header) {
  Metadata metadata;
  for_named_tags(metadata, [&](Tags& tags, int number, const std::string& name) {
    if (const auto* text = header.findTypedAttribute<Imf::StringAttribute>(name))
      tags[number] = Tag::of_text(text->value());
  });
  return metadata;
}

}  // namespace unclip::files
