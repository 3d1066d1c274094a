<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0"
                      name="teradata-models">
  <!-- Nothing is filtered: models are Velocity templates themselves, and Markdown's ## is a Velocity comment. -->
  <fileSets>
    <fileSet encoding="UTF-8">
      <directory>src</directory>
      <includes>
        <include>**/*.*</include>
      </includes>
    </fileSet>
    <fileSet encoding="UTF-8">
      <directory>landing</directory>
      <includes>
        <include>**/*.*</include>
      </includes>
    </fileSet>
    <fileSet encoding="UTF-8">
      <directory/>
      <includes>
        <include>.gitignore</include>
        <include>README.md</include>
        <include>profiles.yml</include>
        <include>project.yml</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
