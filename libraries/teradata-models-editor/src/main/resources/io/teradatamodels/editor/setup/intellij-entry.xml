        <entry key="SCHEMA">
          <value>
            <SchemaInfo>
              <option name="name" value="SCHEMA" />
              <option name="relativePathToSchema" value=".teradata/schemas/SCHEMA" />
              <option name="patterns">
                <list>
ITEMS
                </list>
              </option>
            </SchemaInfo>
          </value>
        </entry>
