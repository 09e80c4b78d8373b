// One model, many times over. scripts/make_models.py lists the materials.

in vec4 vertex;  // x, y and z in 40ths, and the material
in vec4 place;  // x, y, z, angle
in vec3 sizes;
in vec2 style;  // colour, opacity

out vec3 spot;  // on the map, from the eye's foot
out vec3 local;
flat out vec4 colour;
flat out int material;

const int WINDOWS = 11, CHEQUER = 12;

void main() {
    vec3 paint = rgb(style.x);
    vec3 materials[16] = vec3[](
        paint, paint * 0.68, mix(paint, vec3(1.0, 1.0, 0.8), 0.25), vec3(0.09, 0.09, 0.11),
        vec3(0.1, 0.17, 0.32), vec3(0.96, 0.97, 1.0), vec3(0.42, 0.28, 0.17), vec3(0.5, 0.53, 0.62),
        paint, vec3(1.0, 0.97, 0.82), vec3(1.0, 0.16, 0.2), paint,
        paint, paint, paint, paint
    );
    material = int(vertex.w);
    colour = vec4(materials[material], style.y);
    local = vertex.xyz / 40.0;
    vec3 point = local * sizes;
    if (material == WINDOWS) point.z *= 0.6 + 2.2 * pow(hash(place.xy), 2.0);
    if (material == WINDOWS) local = vec3(point.x + point.y + floor(place.x), local.z, point.z);
    if (material == CHEQUER) local = point;
    spot = vec3(turned(point.xy, place.w) + place.xy - eye.xy, point.z + place.z);

    vec2 seen = turned(spot.xy, -eye.w);  // ahead, and to the right
    vec2 flat_on = turned(vec2(seen.y, spot.z - eye.z), lens.w) * lens.xy;
    float depth = (seen.x * (FAR + NEAR) - 2.0 * FAR * NEAR) / (FAR - NEAR);
    gl_Position = vec4(flat_on.x, flat_on.y + lens.z * seen.x, depth, seen.x);
}
