"""Adding a city to a scene, and driving in the example."""

from driver import App, WindowCase, model_in
from harness import main

HOUSE = """<CityModel xmlns="http://www.opengis.net/citygml/2.0" xmlns:gml="http://www.opengis.net/gml">
<cityObjectMember><Building gml:id="shed"><yearOfConstruction>1907</yearOfConstruction><lod1MultiSurface>
<gml:Polygon><gml:exterior><gml:LinearRing><gml:posList>0 0 0  9 0 0  9 9 4  0 9 4  0 0 0</gml:posList>
</gml:LinearRing></gml:exterior></gml:Polygon></lod1MultiSurface></Building></cityObjectMember></CityModel>"""


def has_shed(status):
    return any(model["path"] == "shed" for model in status["frame"]["models"])


class Cities(WindowCase):
    def test_a_city_is_added_in_one_step(self):
        app = App(self.desktop, self.copy_example("drop"))
        app.locate("row:ball")
        app.activate("add-city")
        app.answer_file_dialog("Add City", self.write("shed.gml", HOUSE))
        app.click("row:shed")
        app.locate("1907")
        app.activate("undo")
        app.wait("the city to go", lambda status: not has_shed(status))
        app.quit()

    def test_each_vehicle_follows_its_own_keys(self):
        app = App(self.desktop, self.copy_example("city"))
        app.click("Run")
        app.locate("containing:Up: forward")
        app.xdotool("keydown", "e")
        status = app.wait("the climb", lambda status: model_in(status, "helicopter")["position"][2] > 36)
        app.xdotool("keyup", "e")
        self.assertEqual(model_in(status, "car")["state"], "cruising")
        app.xdotool("keydown", "Down")
        app.wait("the car to reverse", lambda status: model_in(status, "car")["values"]["speed"] < -1)
        app.xdotool("keyup", "Down")
        app.quit()


if __name__ == "__main__":
    main()
