#version 330

uniform sampler2D atlas;

in vec2 texel;

out vec4 result;

void main() {
    result = texelFetch(atlas, ivec2(texel), 0);
}
