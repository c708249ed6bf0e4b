#include <gtest/gtest.h>

#include "files/sidecars/carry_labels.h"
#include "files/sidecars/profile.h"
#include "files/sidecars/xmp.h"
#include "tests/files/scratch.h"

namespace unclip {

using namespace files;

namespace {

const Labels awkward_labels = {{"xmp:Rating", {{"4"}}},
                               {"xmp:Label", {{"Green"}}},
                               {"dc:subject", {{" fish & <chips>"}, {"a;b\\c"}, {"été"}}},
                               {"dc:creator", {{"One\n[Exposure]\nCompensation=9"}}}};

/// As older programs write it, with their own prefixes and a property as an attribute.
const std::string old_packet = R"(<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
 <r:Description xmlns:xap="http://ns.adobe.com/xap/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:dc="other"
   xap:Rating="2" dc:subject="none of ours">
  <d:title><r:Alt><r:li xml:lang="x-default">Harbour</r:li><r:li xml:lang="de">Hafen</r:li></r:Alt></d:title>
 </r:Description>
</r:RDF>)";

class CarriedLabels : public ::testing::Test {
 protected:
  void add_sidecar(const std::string& name, const std::string& text) {
    write_file(scratch_ / name, text);
    last_write_time(scratch_ / name, time_ += std::chrono::hours(1));
  }

  Labels carried() {
    carry_labels(scratch_ / "a.cr2", raw_, warnings_);
    return labels_of(raw_);
  }

  const Scratch scratch_;
  std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
  Raw raw_;
  std::vector<std::string> warnings_;
};

TEST(Labels, StayTextInBothFormats) {
  Xmp xmp = Xmp::of_description();
  xmp.set_labels(awkward_labels);
  EXPECT_TRUE(Xmp(xmp.text()).labels() == awkward_labels);

  Profile profile;
  set_labels(profile, awkward_labels);
  profile = parse_profile(text_of(profile));
  EXPECT_TRUE(labels_in(profile) == awkward_labels);
  EXPECT_FALSE(profile.contains("Exposure"));
}

TEST(Labels, AreFoundUnderAnyPrefixAndReplacedAlone) {
  Xmp xmp(old_packet);
  Labels expected = {{"xmp:Rating", {{"2"}}}, {"dc:title", {{"Harbour", "x-default"}, {"Hafen", "de"}}}};
  EXPECT_TRUE(xmp.labels() == expected);
  xmp.set_labels({{"xmp:Rating", {{"5"}}}});
  expected["xmp:Rating"] = {{"5"}};
  EXPECT_TRUE(Xmp(xmp.text()).labels() == expected);
  EXPECT_EQ(xmp.text().find("xap:Rating"), std::string::npos);
  EXPECT_NE(xmp.text().find("none of ours"), std::string::npos);
}

TEST_F(CarriedLabels, TheNewestSidecarHolds) {
  add_sidecar("a.xmp", "\xEF\xBB\xBF" + old_packet);
  add_sidecar("a.cr2.pp3", "\xEF\xBB\xBF[General]\r\nRank=3\r\nColorLabel=4\r\n");
  const Labels labels = carried();
  EXPECT_EQ(labels.at("xmp:Rating")[0].text, "3");
  EXPECT_EQ(labels.at("dc:title")[0].text, "Harbour");
  EXPECT_EQ(labels.at("darktable:colorlabels")[0].text, "3");
  EXPECT_TRUE(warnings_.empty());
}

TEST_F(CarriedLabels, DarktablesOwnKeywordsStayBehind) {
  Xmp xmp = Xmp::of_description();
  xmp.set_labels({{"dc:subject", {{"darktable"}, {"format"}, {"cr2"}, {"print"}}},
                  {"lr:hierarchicalSubject", {{"darktable|format|cr2"}, {"print|format"}}}});
  add_sidecar("a.cr2.xmp", xmp.text());
  EXPECT_TRUE(carried() ==
              Labels({{"dc:subject", {{"format"}, {"print"}}}, {"lr:hierarchicalSubject", {{"print|format"}}}}));
}

TEST_F(CarriedLabels, ADamagedSidecarIsNamedAndTheFilesOwnStay) {
  raw_.metadata.main[tag::xmp] = {Tag::uint8, old_packet};
  add_sidecar("a.xmp", old_packet.substr(0, 200));
  EXPECT_EQ(carried().at("xmp:Rating")[0].text, "2");
  ASSERT_EQ(warnings_.size(), 1);
  EXPECT_NE(warnings_[0].find("a.xmp are left out, since its XML is damaged"), std::string::npos);
}

}  // namespace
}  // namespace unclip
