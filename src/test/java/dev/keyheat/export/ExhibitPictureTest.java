package dev.keyheat.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.heatmap.Transcript;
import dev.keyheat.lessons.Exhibit;
import dev.keyheat.lessons.Lab;
import dev.keyheat.lessons.Pack;
import dev.keyheat.lessons.Step;
import org.junit.jupiter.api.Test;

class ExhibitPictureTest {
    @Test
    void eachReadIsPaintedWithItsCostUnderEachDesign() {
        Exhibit exhibit = Pack.builtIn().lessons().stream()
                .flatMap(lesson -> lesson.steps().stream())
                .map(Step::exhibit)
                .filter(each -> each.kind() == Exhibit.Kind.READS)
                .findFirst()
                .orElseThrow();
        ExhibitPicture picture = ExhibitPicture.of(exhibit, new Lab(4), Progress.NONE);
        Box page = new Box(0, 0, 1600, 900);
        Transcript painted = new Transcript();

        picture.paint(painted, page, Look.of(Palette.LIGHT), ExhibitPicture.Reveal.ALL);

        assertThat(painted.texts).filteredOn(text -> text.startsWith("Read: ")).hasSameSizeAs(exhibit.reads());
        assertThat(painted.texts)
                .filteredOn(text -> text.matches("[\\d,]+ requests?, [\\d,]+ rows?"))
                .hasSize(exhibit.reads().size() * exhibit.designs().size());
        assertThat(painted.texts)
                .filteredOn(text -> text.endsWith("nodes effective"))
                .hasSameSizeAs(exhibit.designs());
        for (int i = 0; i < painted.places.size(); i++) {
            Box place = painted.places.get(i);
            assertThat(place.keptIn(page)).as(painted.texts.get(i)).isEqualTo(place);
            assertThat(painted.places.subList(0, i)).as(painted.texts.get(i)).noneMatch(place::overlaps);
        }
    }
}
